"""Write the report."""

from pathlib import Path

from adniflow.jobs import logged
from adniflow.report.page import render

with logged(snakemake.log[0]):
    page, params = Path(snakemake.output.page), snakemake.params
    html = render(
        page.parent, snakemake.input.results, params.studies, params.skipped, params.simulated
    )
    page.write_text(html, encoding="utf-8")
