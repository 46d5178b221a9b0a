"""Compare humans with mice."""

from adniflow.enrichment.species import compare_species, mouse_paths, species_tests
from adniflow.jobs import logged
from adniflow.tables.results import read_result, write_result
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    tests = species_tests(Cohort.read(snakemake.input), Cohort.read(mouse_paths(snakemake.input)))
    sets, proteins = compare_species(tests, read_result(snakemake.input.sets), snakemake.input.null)
    write_result(sets, snakemake.output.species_sets)
    write_result(proteins, snakemake.output.species_proteins)
