"""Write the tidy tables of one cohort of the rare-variant study."""

from adniflow.jobs import logged
from adniflow.sources.burden import join_genotypes, read_burden, read_own_people
from adniflow.tables.tidy import Record

with logged(snakemake.log[0]):
    settings, record = snakemake.params.settings, Record()
    people = read_own_people(settings, record)
    samples, genotypes = read_burden(settings["burden"], settings["id"])
    files = settings["table"], settings["burden"]
    for part in (*join_genotypes(people, samples, genotypes, files, record), record):
        part.write(snakemake.output)
