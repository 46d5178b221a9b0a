"""Simulate carriers around the best-connected gene of the first cohort's network."""

from adniflow.jobs import logged
from adniflow.rare_variants.scoring import Marked
from adniflow.rare_variants.simulation import simulate_hub
from adniflow.tables.genetics import EdgeList
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    edges, marked = EdgeList.read(snakemake.input.network), Marked.read(snakemake.input.marked[0])
    tiles = simulate_hub(edges, marked.network, snakemake.params.settings, snakemake.params.seed)
    write_result(tiles, snakemake.output.simulation)
