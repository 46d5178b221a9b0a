"""Publish the counts of a study's ingest."""

import pandas as pd

from adniflow.jobs import logged
from adniflow.tables.results import read_result, write_result

with logged(snakemake.log[0]):
    write_result(pd.concat(map(read_result, snakemake.input.steps)), snakemake.output.cohort)
