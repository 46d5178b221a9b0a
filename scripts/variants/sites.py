"""Filter one annotated file."""

from pathlib import Path

from adniflow.jobs import logged
from adniflow.sources.variants.sites import qualifying_sites

with logged(snakemake.log[0]):
    output = Path(snakemake.output.sites)
    qualifying_sites(snakemake.params.path, snakemake.params.annotate, output.parent).write(output)
