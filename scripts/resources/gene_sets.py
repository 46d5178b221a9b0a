"""Tidy a study's gene sets."""

from adniflow.jobs import logged
from adniflow.sources.adni.csf import older_symbols
from adniflow.sources.gene_ids import read_gene_ids
from adniflow.sources.gene_sets import read_gene_sets
from adniflow.tables.gene_sets import sets_to_table
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    sets = sets_to_table(read_gene_sets(snakemake.params.paths))
    if snakemake.params.from_adni and snakemake.wildcards.study == "enrichment":
        sets["gene"] = older_symbols().resolve(sets["gene"])
    sets["gene"] = read_gene_ids(*snakemake.input.gene_ids).resolve(sets["gene"])
    write_result(sets.drop_duplicates(), snakemake.output.sets)
