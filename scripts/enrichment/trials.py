"""Run one shard of the paper's simulations."""

from adniflow.enrichment.trials import SCENARIOS, run_trials
from adniflow.jobs import logged
from adniflow.stats.draws import Draws
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    params = snakemake.params
    draws = Draws(
        params.seed, "enrichment trials", range(params.settings["trials"] * len(SCENARIOS))
    )
    draws = draws.shard(snakemake.wildcards.shard, params.shards)
    write_result(run_trials(draws, params.settings["permutations"]), snakemake.output.trials)
