"""Write the report."""

from pathlib import Path

from adniflow.jobs import logged
from adniflow.report.page import render
from adniflow.report.sections import Results

with logged(snakemake.log[0]):
    page = Path(snakemake.output.page)
    html = render(Results(page.parent, snakemake.input), snakemake.params.skipped)
    page.write_text(html, encoding="utf-8")
