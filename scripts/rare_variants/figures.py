"""Draw the study's figures."""

from adniflow.jobs import logged
from adniflow.plotting.style import save_figures
from adniflow.rare_variants.cohorts import read_tables
from adniflow.rare_variants.figures import all_figures

with logged(snakemake.log[0]):
    figures = all_figures(read_tables(snakemake.input), snakemake.params.settings["cutoff"])
    save_figures(figures, snakemake.output[0], simulated=snakemake.params.simulated)
