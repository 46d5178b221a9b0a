"""Tidy a gene network."""

from adniflow.jobs import logged
from adniflow.sources.networks import read_network

with logged(snakemake.log[0]):
    read_network(snakemake.params.settings["network"]).write(snakemake.output.edges)
