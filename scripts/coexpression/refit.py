"""Repeat the paper's procedure on shuffled labels, in one shard."""

import numpy as np

from adniflow.coexpression.penalties import chosen_penalties
from adniflow.coexpression.refits import Procedure
from adniflow.coexpression.stages import stages_of
from adniflow.jobs import logged
from adniflow.stats.draws import Draws
from adniflow.tables.gene_sets import sets_from_table
from adniflow.tables.results import read_result
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    params = snakemake.params
    stages = stages_of(Cohort.read(snakemake.input), params.settings)
    pathways = sets_from_table(read_result(snakemake.input.pathways))
    penalties = chosen_penalties(read_result(snakemake.input.penalties))
    procedure = Procedure(stages, penalties, np.load(snakemake.input.critical), pathways)
    draws = Draws(params.seed, "stage labels", range(params.permutations))
    draws = draws.shard(snakemake.wildcards.shard, params.shards)
    np.savez(snakemake.output.shard, **procedure.null(draws))
