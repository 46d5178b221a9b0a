"""Draw the best sets."""

from adniflow.enrichment.figures import top_sets
from adniflow.jobs import logged
from adniflow.plotting.style import save_figures
from adniflow.tables.results import read_result

with logged(snakemake.log[0]):
    figure = top_sets(
        read_result(snakemake.input.published), read_result(snakemake.input.validated)
    )
    save_figures([("top_sets", figure)], snakemake.output[0], simulated=snakemake.params.simulated)
