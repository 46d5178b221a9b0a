"""Write the edges' trend tests."""

import numpy as np

from adniflow.coexpression.stages import stages_of
from adniflow.coexpression.trends import TrendTest
from adniflow.jobs import logged
from adniflow.tables.results import write_result
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    params = snakemake.params
    stages = stages_of(Cohort.read(snakemake.input), params.settings)
    test = TrendTest(stages, params.settings["trend_test"])
    write_result(test.table(map(np.load, snakemake.input.shards)), snakemake.output.edge_trends)
