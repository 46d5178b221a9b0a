"""Count variants and carriers by gene, and describe the people."""

from adniflow.jobs import logged
from adniflow.rare_variants.burden import gene_table
from adniflow.rare_variants.cohorts import read_samples, stack
from adniflow.tables.genetics import Genotypes
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    samples = list(read_samples(snakemake.params.cohorts, snakemake.input))
    genes = {sample.name: gene_table(Genotypes.read(sample.paths)) for sample in samples}
    write_result(stack(genes), snakemake.output.genes)
    people = {sample.name: sample.describe() for sample in samples}
    write_result(stack(people), snakemake.output.demographics)
