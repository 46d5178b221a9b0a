"""Select genes by their scores."""

import numpy as np

from adniflow.jobs import logged
from adniflow.rare_variants.cohorts import read_samples, stack
from adniflow.rare_variants.scoring import Marked
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    params, selection, paths = snakemake.params, {}, {}
    for sample in read_samples(params.cohorts, snakemake.input):
        marked = Marked.read(sample.paths["marked"]).signed(sample.outcome, params.direction)
        selection[sample.name], paths[sample.name] = marked.select(
            np.load(sample.paths["scores"])["scores"], sample.outcome, params.settings, params.seed
        )
    write_result(stack(selection), snakemake.output.selection)
    write_result(stack(paths), snakemake.output.paths)
