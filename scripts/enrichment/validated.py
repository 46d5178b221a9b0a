"""Test sets and proteins against the residual shuffles."""

import pandas as pd

from adniflow.enrichment.effects import validated_proteins
from adniflow.enrichment.nulls import StoredNull
from adniflow.enrichment.proteins import tests_of
from adniflow.enrichment.sets import validated_sets
from adniflow.jobs import logged
from adniflow.tables.results import read_result, write_result
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    sets, by_set, by_protein = read_result(snakemake.input.sets), [], []
    for test in tests_of(Cohort.read(snakemake.input), snakemake.params.tests, "validated"):
        observed, null = test.observed(), StoredNull(snakemake.input.null, test.test)
        by_set.append(validated_sets(sets, observed, null).sort_values("z", ascending=False))
        proteins = validated_proteins(test, observed, null)
        by_protein.append(proteins.sort_values("statistic", ascending=False))
    write_result(pd.concat(by_set), snakemake.output.sets)
    write_result(pd.concat(by_protein), snakemake.output.proteins)
