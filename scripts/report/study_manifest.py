"""Write the manifest of one study."""

from adniflow.jobs import logged
from adniflow.report.manifest import study_manifest, write_manifest
from adniflow.settings.plan import Plan

with logged(snakemake.log[0]):
    params = snakemake.params
    manifest = study_manifest(Plan(params.given), snakemake.wildcards.study, params.extra)
    write_manifest(manifest, snakemake.output.manifest)
