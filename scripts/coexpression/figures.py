"""Draw the networks."""

from adniflow.coexpression.figures import stage_networks
from adniflow.jobs import logged
from adniflow.plotting.style import save_figures
from adniflow.tables.results import read_result

with logged(snakemake.log[0]):
    edges = read_result(snakemake.input.edges)
    figure = stage_networks(edges[edges["p"] <= 0.05], list(map(str, snakemake.params.stages)))
    save_figures([("networks", figure)], snakemake.output[0], simulated=snakemake.params.simulated)
