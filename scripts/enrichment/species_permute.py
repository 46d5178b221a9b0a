"""Compute one shard of both species' null statistics."""

from adniflow.enrichment.nulls import draws_of, write_blocks
from adniflow.enrichment.species import mouse_paths, species_blocks, species_tests
from adniflow.jobs import logged
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    params, part = snakemake.params, (snakemake.wildcards.shard, snakemake.params.shards)
    tests = species_tests(Cohort.read(snakemake.input), Cohort.read(mouse_paths(snakemake.input)))
    draws = {
        standing: draws_of(params.settings, params.seed, standing).shard(*part)
        for standing in ("published", "validated")
    }
    write_blocks(species_blocks(tests, draws), snakemake.output.null)
