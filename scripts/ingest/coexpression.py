"""Write the tidy tables of the co-expression study."""

from adniflow.jobs import logged
from adniflow.sources import studies
from adniflow.tables.results import write_result
from adniflow.tables.tidy import Record

with logged(snakemake.log[0]):
    record, clinical = Record(), studies.clinical_in(snakemake.input)
    cohort, pathways, probes = studies.coexpression_cohort(
        snakemake.params.settings, clinical, record
    )
    cohort.write(snakemake.output)
    record.write(snakemake.output)
    write_result(pathways, snakemake.output.pathways)
    write_result(probes, snakemake.output.probes)
