"""Small invented studies."""

import numpy as np
import pandas as pd

from adniflow.signatures.contrasts import Study
from adniflow.tables.tidy import Cohort

SETTINGS = {
    "families": ["analytes", "differences"],
    "inseparable": "paper",
    "fixed_size": None,
    "permutations": 40,
    "matched_draws": 2,
}


def invented_study(sizes, analytes=12, seed=0, effect=0.0):
    """`sizes` counts the people by group. The first three analytes, of which the first is APOE,
    are `effect` standard deviations higher in cases, progressors and AD."""
    rng = np.random.default_rng(seed)
    groups = np.repeat(list(sizes), list(sizes.values()))
    n, names = len(groups), [f"a{j}" for j in range(analytes)]
    people = pd.DataFrame(
        {
            "group": groups,
            "age": rng.uniform(60, 90, n).round(),
            "sex": rng.choice(["F", "M"], n),
            "apoe": rng.choice(["3/3", "3/4", "4/4"], n, p=[0.6, 0.3, 0.1]),
            "reverted": (groups == "mci_other") & (rng.random(n) < 0.2),
            "converted_by_m12": (groups == "progressor") & (rng.random(n) < 0.2),
        },
        [f"P{i:04}" for i in range(n)],
    )
    features = pd.DataFrame(rng.normal(2, 0.2, (n, analytes)), people.index, names)
    features.iloc[:, :3] += 0.2 * effect * np.isin(groups, ["case", "progressor", "ad"])[:, None]
    later = (features + rng.normal(0, 0.05, features.shape))[: 0 if "case" in sizes else -3]
    about = pd.DataFrame({"gene": ["APOE", *map(str.upper, names[1:])], "logged": True}, names)
    return Study(Cohort(people, people[["age", "sex"]], features), later, about, seed)
