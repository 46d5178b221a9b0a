"""Score proteins and sets."""

import numpy as np
import pandas as pd

from adniflow.enrichment.proteins import ProteinTest
from adniflow.enrichment.sets import published_sets, validated_sets
from adniflow.jobs import logged
from adniflow.tables.results import read_result, write_result
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    cohort, sets = Cohort.read(snakemake.input), read_result(snakemake.input.sets)
    shards = [np.load(path) for path in snakemake.input.null]
    tables = {"proteins": [], "published": [], "validated": []}
    for name in snakemake.params.tests:
        test = ProteinTest(cohort.features, cohort.people["outcome"], cohort.covariates, name)
        observed = test.observed()
        raw, residual = (
            np.hstack([shard[f"{standing} {name}"] for shard in shards])
            for standing in ("published", "validated")
        )
        tables["proteins"].append(observed)
        tables["published"].append(
            published_sets(sets, observed, raw, test.degrees_of_freedom).sort_values(
                ["p", "p_chisq"]
            )
        )
        tables["validated"].append(
            validated_sets(sets, observed, residual).sort_values(["p_fwer", "p"])
        )
    for name, parts in tables.items():
        write_result(pd.concat(parts), snakemake.output[name])
