"""Join the shards of the controls."""

from adniflow.jobs import logged
from adniflow.rare_variants.cohorts import join
from adniflow.rare_variants.controls import split_runs
from adniflow.tables.results import read_result, write_result

with logged(snakemake.log[0]):
    text = ["network", "selected", "top_gene", "lead"]
    shuffled, controls = split_runs(join(read_result(p, text=text) for p in snakemake.input.runs))
    write_result(shuffled, snakemake.output.shuffled)
    write_result(controls, snakemake.output.controls)
