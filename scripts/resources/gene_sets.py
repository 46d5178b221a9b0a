"""Tidy a study's gene sets."""

from adniflow.jobs import logged
from adniflow.sources.gene_sets import read_gene_sets
from adniflow.tables.gene_sets import sets_to_table
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    write_result(sets_to_table(read_gene_sets(snakemake.params.paths)), snakemake.output.sets)
