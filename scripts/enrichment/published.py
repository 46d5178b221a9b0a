"""Score the sets as the paper does."""

import pandas as pd

from adniflow.enrichment.nulls import StoredNull
from adniflow.enrichment.proteins import tests_of
from adniflow.enrichment.sets import published_sets
from adniflow.jobs import logged
from adniflow.tables.results import read_result, write_result
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    sets, tables = read_result(snakemake.input.sets), []
    for test in tests_of(Cohort.read(snakemake.input), snakemake.params.tests, "published"):
        null = StoredNull(snakemake.input.null, test.test)
        table = published_sets(sets, test.observed(), null, test.degrees_of_freedom)
        tables.append(table.sort_values(["p", "p_chisq"]))
    write_result(pd.concat(tables), snakemake.output.sets)
