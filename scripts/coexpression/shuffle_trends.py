"""Count the shuffled trends that reach each edge's, in one shard."""

import numpy as np

from adniflow.coexpression.stages import stages_of
from adniflow.coexpression.trends import TrendTest
from adniflow.jobs import logged
from adniflow.stats.draws import Draws
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    params = snakemake.params
    stages = stages_of(Cohort.read(snakemake.input), params.settings)
    test = TrendTest(stages, params.settings["trend_test"])
    draws = Draws(params.seed, "stage labels", range(params.permutations))
    draws = draws.shard(snakemake.wildcards.shard, params.shards)
    np.savez(snakemake.output.shard, **test.null(draws))
