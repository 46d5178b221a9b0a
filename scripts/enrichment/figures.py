"""Draw the figures."""

from adniflow.enrichment.figures import cohort_figures
from adniflow.enrichment.species_figures import species_figures
from adniflow.enrichment.trial_figures import trial_figures
from adniflow.jobs import logged
from adniflow.plotting.style import save_figures
from adniflow.tables.results import read_result

with logged(snakemake.log[0]):
    for draw, names, simulated in (
        (cohort_figures, ["published", "validated", "proteins"], snakemake.params.simulated),
        (species_figures, ["species_sets", "species_proteins"], snakemake.params.simulated),
        (trial_figures, ["trials", "roc", "null"], True),
    ):
        if names[0] in snakemake.params.tables:
            tables = [read_result(snakemake.input[name]) for name in names]
            save_figures(draw(*tables), snakemake.output[0], simulated=simulated)
