"""Write the edges, and the centralities of those that pass the filter."""

import numpy as np

from adniflow.coexpression.centrality import centrality_table
from adniflow.coexpression.edges import edge_table
from adniflow.coexpression.penalties import chosen_penalties
from adniflow.coexpression.stages import stages_of
from adniflow.jobs import logged
from adniflow.tables.results import read_result, write_result
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    params = snakemake.params
    stages = stages_of(Cohort.read(snakemake.input), params.settings)
    fit = stages.fit(*chosen_penalties(read_result(snakemake.input.penalties)))
    edges = edge_table(
        stages, fit, sum(map(np.load, snakemake.input.exceeding)), params.permutations
    )
    write_result(edges, snakemake.output.edges)
    centrality = centrality_table(edges[edges["p"] <= 0.05], stages.names, stages.genes)
    write_result(centrality, snakemake.output.centrality)
