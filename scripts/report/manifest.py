"""Join the studies' manifests."""

from adniflow.jobs import logged
from adniflow.report.manifest import merged_manifest, write_manifest

with logged(snakemake.log[0]):
    write_manifest(merged_manifest(snakemake.input), snakemake.output.manifest)
