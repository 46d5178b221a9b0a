"""Write the edges, and the centralities of those that pass the filter."""

import numpy as np

from adniflow.coexpression.changes import Changes
from adniflow.coexpression.edges import critical_weights, filtered, tested_edges
from adniflow.coexpression.penalties import chosen_penalties
from adniflow.coexpression.stages import stages_of
from adniflow.jobs import logged
from adniflow.tables.results import read_result, write_result
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    params = snakemake.params
    stages = stages_of(Cohort.read(snakemake.input), params.settings)
    fit = stages.fit(*chosen_penalties(read_result(snakemake.input.penalties)))
    shards = [np.load(path) for path in snakemake.input.shards]
    critical = critical_weights(shards, params.permutations)
    np.save(snakemake.output.critical, critical)
    write_result(tested_edges(stages, fit, shards, params.permutations), snakemake.output.edges)
    centrality = Changes(stages, filtered(fit, critical)).centrality_table()
    write_result(centrality, snakemake.output.centrality)
