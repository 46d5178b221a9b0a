"""Write the tidy tables of one cohort of the rare-variant study."""

from adniflow.jobs import logged
from adniflow.sources import studies
from adniflow.sources.burden import read_burden
from adniflow.sources.gene_ids import read_gene_ids
from adniflow.sources.genotyped import match_people
from adniflow.sources.variants.carriers import Carriers
from adniflow.sources.variants.merge import merge_carriers
from adniflow.sources.variants.sites import Sites
from adniflow.tables.tidy import Record

with logged(snakemake.log[0]):
    settings, files, record = snakemake.params.settings, snakemake.input, Record()
    if settings["burden"]:
        samples, genotypes, common = *read_burden(settings["burden"], settings["id"]), None
    else:
        parts = list(map(Carriers.read, files.copies, files.about))
        samples, genotypes, common = merge_carriers(
            parts, list(map(Sites.read, files.sites)), record
        )
    matched = match_people(settings, studies.clinical_in(files), samples, common, record)
    for part in (
        matched.cohort,
        matched.arrange(genotypes, read_gene_ids(settings["gene_ids"])),
        record,
    ):
        part.write(snakemake.output)
