"""Check that a study's models can be fitted."""

from adniflow.jobs import logged
from adniflow.sources.checks import check_cohort
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    check_cohort(Cohort.read(snakemake.input), snakemake.params.stages, snakemake.params.source)
