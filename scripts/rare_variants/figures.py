"""Draw each cohort's stability paths."""

from adniflow.jobs import logged
from adniflow.plotting.style import save_figures
from adniflow.rare_variants.figures import stability_paths
from adniflow.tables.results import read_result

with logged(snakemake.log[0]):
    figures = []
    for i, cohort in enumerate(snakemake.params.cohorts):
        paths = {name: read_result(snakemake.input[name][i]) for name in ("validated", "published")}
        figures.append((f"stability_{cohort}", stability_paths(paths, snakemake.params.cutoff)))
    save_figures(figures, snakemake.output[0], simulated=snakemake.params.simulated)
