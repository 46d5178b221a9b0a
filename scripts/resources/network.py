"""Tidy a gene network."""

from adniflow.jobs import logged
from adniflow.sources.gene_ids import read_gene_ids
from adniflow.sources.networks import read_network

with logged(snakemake.log[0]):
    ids = read_gene_ids(*snakemake.input.gene_ids)
    read_network(snakemake.params.path, ids).write(snakemake.output.edges)
