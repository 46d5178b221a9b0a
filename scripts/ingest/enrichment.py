"""Write the tidy tables of the enrichment study."""

from adniflow.jobs import logged
from adniflow.sources.own_studies import enrichment_cohort
from adniflow.tables.tidy import Record

with logged(snakemake.log[0]):
    record = Record()
    enrichment_cohort(snakemake.params.settings, record).write(snakemake.output)
    record.write(snakemake.output)
