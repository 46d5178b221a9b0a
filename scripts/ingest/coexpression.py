"""Write the tidy tables of the coexpression study."""

from adniflow.jobs import logged
from adniflow.sources.own_studies import coexpression_cohort
from adniflow.tables.tidy import Record

with logged(snakemake.log[0]):
    record = Record()
    coexpression_cohort(snakemake.params.settings, record).write(snakemake.output)
    record.write(snakemake.output)
