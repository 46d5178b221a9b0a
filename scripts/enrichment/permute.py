"""Compute one shard of the proteins' null statistics."""

from adniflow.enrichment.nulls import draws_of, null_blocks, write_blocks
from adniflow.enrichment.proteins import tests_of
from adniflow.jobs import logged
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    params, standing = snakemake.params, snakemake.wildcards.standing
    tests = tests_of(Cohort.read(snakemake.input), params.tests, standing)
    draws = draws_of(params.settings, params.seed, standing)
    draws = draws.shard(snakemake.wildcards.shard, params.shards)
    write_blocks(null_blocks({test.test: test for test in tests}, draws), snakemake.output.null)
