"""Run the burden, SKAT and SKAT-O tests of one shard of the genes."""

from adniflow.jobs import logged
from adniflow.rare_variants.cohorts import read_samples, stack
from adniflow.rare_variants.skat import SetTests, gene_columns
from adniflow.tables.genetics import Genotypes
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    params, shard, tables = snakemake.params, int(snakemake.wildcards.shard), {}
    for sample in read_samples(params.cohorts, snakemake.input):
        genotypes = Genotypes.read(sample.paths)
        tests = SetTests.of(genotypes, sample, params.settings["skat"], params.seed)
        genes = list(gene_columns(genotypes).items())[shard :: params.shards]
        tables[sample.name] = tests.table(dict(genes))
    write_result(stack(tables), snakemake.output.part)
