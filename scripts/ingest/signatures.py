"""Write the tidy tables of the signature study."""

from adniflow.jobs import logged
from adniflow.sources import studies
from adniflow.tables.tidy import Record

with logged(snakemake.log[0]):
    record, clinical = Record(), studies.clinical_in(snakemake.input)
    for part in (*studies.signatures_cohort(snakemake.params.settings, clinical, record), record):
        part.write(snakemake.output)
