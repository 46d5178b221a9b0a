"""Diffuse each person's carrier marks over the network."""

import numpy as np

from adniflow.jobs import logged
from adniflow.rare_variants.burden import Burden, direction_factors
from adniflow.rare_variants.network import prepare_network
from adniflow.rare_variants.propagation import propagate
from adniflow.tables.errors import InputError
from adniflow.tables.genetics import EdgeList, Genotypes
from adniflow.tables.tidy import read_tidy

with logged(snakemake.log[0]):
    settings, people = snakemake.params.settings, read_tidy(snakemake.input.people)
    burden = Burden.of(Genotypes.read(snakemake.input))
    network = prepare_network(
        EdgeList.read(snakemake.input.network), burden.genes, settings["top_percent"]
    )
    if not network.adjacency.nnz:
        problem = "no edge joins two genes of the cohort"
        raise InputError(settings["network"], problem, "Use one kind of gene id in both")
    marks = burden.encode(network.genes)
    if snakemake.wildcards.standing == "published":
        marks = marks * direction_factors(
            marks, people["outcome"].to_numpy(float), "invert_protectives"
        )
    scores = propagate(marks, network.adjacency, settings["alpha"])
    np.savez(
        snakemake.output.scores,
        scores=scores,
        people=people.index.to_numpy(str),
        genes=network.genes,
    )
