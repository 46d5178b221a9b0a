"""Write each protein's statistic."""

import pandas as pd

from adniflow.enrichment.proteins import tests_of
from adniflow.jobs import logged
from adniflow.tables.results import write_result
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    tests = tests_of(Cohort.read(snakemake.input), snakemake.params.tests, "published")
    write_result(pd.concat(test.observed() for test in tests), snakemake.output.proteins)
