"""Write the tidy tables of the signature study."""

from adniflow.jobs import logged
from adniflow.sources.own_studies import signatures_cohort
from adniflow.tables.results import write_result
from adniflow.tables.tidy import Record

with logged(snakemake.log[0]):
    record = Record()
    cohort, detection = signatures_cohort(snakemake.params.settings, record)
    cohort.write(snakemake.output)
    write_result(detection, snakemake.output.detection)
    record.write(snakemake.output)
