"""Error rates and power of the signature study, at the paper's shape: 54 v 163 x 146."""

import pandas as pd

from adniflow.signatures import nested_accuracy
from tests.signatures.cohorts import invented_study

RUNS = {0.0: 100, 0.5: 20, 0.8: 20}  # by the shift of three analytes, in standard deviations


def run(effect, seed):
    study = invented_study({"control": 54, "case": 163}, 146, seed, effect)
    found = nested_accuracy(
        study.cohort.features, study.main.is_case, permutations=19, seed=seed, nodes=10**6
    )
    return found.assign(effect=effect)


runs = pd.concat(run(effect, seed) for effect, count in RUNS.items() for seed in range(count))
runs["p <= 0.05"], runs["p <= 0.5"] = runs["p"] <= 0.05, runs["p"] <= 0.5
runs["p_fwer <= 0.05"] = runs["p_fwer"] <= 0.05
runs["interval above 0"], runs["interval below 0"] = runs["mcc_low"] > 0, runs["mcc_high"] < 0
groups = runs.groupby(["effect", "features"])
table = groups[["mcc_published", "mcc_nested", "auc_nested", *runs.columns[-5:]]].mean()
print(table.assign(runs=groups.size()).round(3).to_string())
