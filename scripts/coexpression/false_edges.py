"""Compare the models' false edges."""

import numpy as np

from adniflow.coexpression.false_edges import false_edges
from adniflow.coexpression.penalties import chosen_penalties
from adniflow.coexpression.stages import stages_of
from adniflow.jobs import logged
from adniflow.tables.results import read_result, write_result
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    params = snakemake.params
    stages = stages_of(Cohort.read(snakemake.input), params.settings)
    penalties = chosen_penalties(read_result(snakemake.input.penalties))
    shards = {model: list(map(np.load, snakemake.input[model])) for model in ("fused", "lasso")}
    totals, shares = false_edges(stages, penalties, shards, params.permutations)
    write_result(totals, snakemake.output.false_edges)
    write_result(shares, snakemake.output.false_edge_shares)
