"""Compute one shard of the proteins' null statistics."""

import numpy as np

from adniflow.enrichment.proteins import ProteinTest
from adniflow.jobs import logged
from adniflow.stats.draws import Draws
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    params, cohort = snakemake.params, Cohort.read(snakemake.input)
    draws = Draws(params.seed, "enrichment", range(params.permutations))
    shuffles = draws.shard(snakemake.wildcards.shard, params.shards).permutations(
        len(cohort.people)
    )
    null = {}
    for name in params.tests:
        test = ProteinTest(cohort.features, cohort.people["outcome"], cohort.covariates, name)
        null[f"published {name}"] = test.shuffled(shuffles, residual=False)
        null[f"validated {name}"] = test.shuffled(shuffles, residual=True)
    np.savez(snakemake.output.null, **null)
