"""Sum up the paper's simulations."""

import pandas as pd

from adniflow.enrichment.trials import null_summary, power_summary, roc_curves
from adniflow.jobs import logged
from adniflow.tables.results import read_result, write_result

with logged(snakemake.log[0]):
    shards = filter(len, map(read_result, snakemake.input))
    trials = pd.concat(shards, ignore_index=True)
    curves = roc_curves(trials)
    write_result(trials, snakemake.output.trials)
    write_result(curves, snakemake.output.roc)
    write_result(power_summary(trials, curves), snakemake.output.power)
    write_result(null_summary(trials), snakemake.output.null)
