"""Count the resamples that hold each edge, in one shard."""

import numpy as np

from adniflow.coexpression.penalties import chosen_penalties
from adniflow.coexpression.stability import count_recurring
from adniflow.coexpression.stages import stages_of
from adniflow.jobs import logged
from adniflow.stats.draws import Draws
from adniflow.tables.results import read_result
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    params = snakemake.params
    stages = stages_of(Cohort.read(snakemake.input), params.settings)
    fit = stages.fit(*chosen_penalties(read_result(snakemake.input.penalties), "validated"))
    draws = Draws(params.seed, "bootstrap", range(params.resamples))
    draws = draws.shard(snakemake.wildcards.shard, params.shards)
    np.savez(snakemake.output.shard, counts=count_recurring(stages, fit, draws))
