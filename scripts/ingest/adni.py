"""Write ADNI's people and visits."""

from adniflow.jobs import logged
from adniflow.settings.export import Export
from adniflow.sources.adni.clinical import read_clinical
from adniflow.tables.tidy import Record

with logged(snakemake.log[0]):
    settings, record = snakemake.params.settings, Record()
    read_clinical(Export(settings["export"]), settings["diagnosis_cutoff"], record).write(
        snakemake.output
    )
    record.write(snakemake.output)
