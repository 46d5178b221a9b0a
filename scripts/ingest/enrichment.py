"""Write the tidy tables of the enrichment study."""

from adniflow.jobs import logged
from adniflow.sources import studies
from adniflow.tables.tidy import Record

with logged(snakemake.log[0]):
    record, clinical = Record(), studies.clinical_in(snakemake.input)
    studies.enrichment_cohort(snakemake.params.settings, clinical, record).write(snakemake.output)
    record.write(snakemake.output)
