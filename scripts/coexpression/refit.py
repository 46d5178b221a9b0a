"""Repeat the paper's procedure on shuffled labels, in one shard."""

import numpy as np

from adniflow.coexpression.refits import read_procedure
from adniflow.jobs import logged
from adniflow.stats.draws import Draws

with logged(snakemake.log[0]):
    params = snakemake.params
    procedure = read_procedure(snakemake.input, params.settings)
    draws = Draws(params.seed, "stage labels", range(params.permutations))
    draws = draws.shard(snakemake.wildcards.shard, params.shards)
    np.savez(snakemake.output.shard, **procedure.null(draws))
