"""Write the validated networks."""

import numpy as np

from adniflow.coexpression.penalties import chosen_penalties
from adniflow.coexpression.stability import stable_edges
from adniflow.coexpression.stages import stages_of
from adniflow.jobs import logged
from adniflow.tables.results import read_result, write_result
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    params = snakemake.params
    stages = stages_of(Cohort.read(snakemake.input), params.settings)
    fit = stages.fit(*chosen_penalties(read_result(snakemake.input.penalties), "validated"))
    counts = (np.load(path)["counts"] for path in snakemake.input.shards)
    write_result(stable_edges(stages, fit, counts, params.resamples), snakemake.output.stable)
