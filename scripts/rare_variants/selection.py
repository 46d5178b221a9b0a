"""Select genes by their scores."""

import numpy as np

from adniflow.jobs import logged
from adniflow.rare_variants.stability import stability_selection
from adniflow.stats.draws import Draws
from adniflow.tables.results import write_result
from adniflow.tables.tidy import read_tidy

with logged(snakemake.log[0]):
    settings, cohort = snakemake.params.settings, snakemake.wildcards.cohort
    saved, outcome = np.load(snakemake.input.scores), read_tidy(snakemake.input.people)["outcome"]
    draws = Draws(snakemake.params.seed, f"half-samples {cohort}", range(settings["pairs"]))
    selection, paths = stability_selection(
        saved["scores"], saved["genes"], outcome.to_numpy(float), draws, settings["cutoff"]
    )
    selection.insert(0, "cohort", cohort)
    write_result(selection, snakemake.output.selection)
    write_result(paths, snakemake.output.paths)
