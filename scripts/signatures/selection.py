"""Select a signature of each family in each contrast."""

from adniflow.jobs import logged
from adniflow.signatures.contrasts import Study
from adniflow.signatures.published import select_all
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    study = Study.read(snakemake.input, snakemake.params.seed)
    for name, table in select_all(study, snakemake.params.settings).items():
        write_result(table, snakemake.output[name])
