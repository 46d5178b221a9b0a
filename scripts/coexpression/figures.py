"""Draw the figures."""

from adniflow.coexpression.figures import charts
from adniflow.coexpression.network_figures import network_figures
from adniflow.jobs import logged
from adniflow.plotting.style import save_figures
from adniflow.tables.results import read_result

with logged(snakemake.log[0]):
    params = snakemake.params
    tables = {name: read_result(snakemake.input[name]) for name in params.tables}
    for drawn in (charts(tables, params.stages), network_figures(tables, params.stages)):
        save_figures(drawn, snakemake.output[0], simulated=params.simulated)
