"""Check a cohort's people against the headers of its VCFs."""

from adniflow.jobs import logged
from adniflow.sources import studies
from adniflow.sources.genotyped import check_samples
from adniflow.tables.tidy import Record

with logged(snakemake.log[0]):
    check_samples(snakemake.params.settings, studies.clinical_in(snakemake.input), Record())
