"""The workflow as users meet it, start-up included."""

import time
from functools import partial

import numpy as np
import pandas as pd
import statsmodels.api as sm

from tests.benchmarks import inputs
from tests.benchmarks.harness import Row, Timing, children_seconds
from tests.support import result, snakemake

PERMUTATIONS, PART = 20_000, 20


def gslrt_workflow(folder):
    config = {"enrichment": inputs.enrichment(folder, 152, 142, PERMUTATIONS)}
    targets = [f"results/enrichment/published/{name}.tsv" for name in ("sets", "proteins")]
    run = partial(snakemake, folder, config, *targets, "--forceall")
    first, seconds = children_seconds(run), children_seconds(run)

    table = pd.read_csv(folder / "table.csv")
    outcome, proteins = table["dx"].to_numpy(), table.filter(regex="^G").to_numpy().T
    design = sm.add_constant(table[["age", "sex", "apoe4"]].to_numpy())
    null, rng = sm.Logit(outcome, design).fit(disp=0).llf, np.random.default_rng(0)

    def deviances(order):
        models = (sm.Logit(outcome, np.column_stack([design, x[order]])) for x in proteins)
        return [2 * (model.fit(disp=0).llf - null) for model in models]

    ours = result(folder, "enrichment/published/proteins.tsv")["deviance"]
    np.testing.assert_allclose(ours, deviances(np.arange(len(table))), atol=1e-5)
    start = time.process_time()
    for _ in range(PART):
        deviances(rng.permutation(len(table)))
    theirs = (time.process_time() - start) * PERMUTATIONS / PART
    note = f"peer timed on {PART} of {PERMUTATIONS} permutations, without the Bartlett factor"
    yield Row("statsmodels Logit loop", Timing(seconds, max(first - seconds, 0)), theirs, note)


TASKS = [gslrt_workflow]
