"""Run one shard of the shuffled-label audit and the other controls."""

from adniflow.jobs import logged
from adniflow.rare_variants.cohorts import read_samples
from adniflow.rare_variants.controls import run_shard
from adniflow.tables.results import read_result, write_result

with logged(snakemake.log[0]):
    params = snakemake.params
    runs = run_shard(
        read_samples(params.cohorts, snakemake.input),
        read_result(snakemake.input.selection),
        dict(zip(params.networks, snakemake.input.networks, strict=True)),
        params.settings,
        params.seed,
        (int(snakemake.wildcards.shard), params.shards),
    )
    write_result(runs, snakemake.output.runs)
