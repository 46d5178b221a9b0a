"""Fetch a public resource."""

from pathlib import Path

from adniflow.jobs import logged
from adniflow.sources.downloads import download

with logged(snakemake.log[0]):
    download(snakemake.params.address, Path(snakemake.output.file))
