"""The validated procedure in one call."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from adniflow.signatures.accuracy import accuracy_table, gather, permutation_tests
from adniflow.signatures.contrasts import Study
from adniflow.signatures.evaluations import main_evaluations
from adniflow.signatures.nested import Evaluator
from adniflow.signatures.permutation import permutation_counts
from adniflow.signatures.published import select_all
from adniflow.signatures.selection import Method
from adniflow.tables.tidy import Cohort


def nested_accuracy(
    analytes: pd.DataFrame,
    outcome: pd.Series,
    families: Sequence[str] = ("analytes", "differences"),
    *,
    permutations: int = 1000,
    seed: int = 1,
    **method: Any,
) -> pd.DataFrame:
    """Return the rows of `validated/accuracy.tsv` for people x `analytes`; `outcome` is 1 for
    cases. `method` takes `top_pairs`, `alpha`, `beta` and `nodes`."""
    analytes = analytes.rename(columns=str)
    people = pd.DataFrame({"group": np.where(outcome, "case", "control")}, analytes.index)
    about = pd.DataFrame({"gene": None, "logged": True}, analytes.columns)
    study = Study(Cohort(people, people[[]], analytes), analytes.iloc[:0], about, seed)
    study.contrasts = [study.main]
    settings = {"families": families, "permutations": permutations, **method}
    chosen = select_all(study, settings | {"inseparable": "cap", "fixed_size": None})
    evaluator = Evaluator(study, Method(**method), chosen["members"])
    evaluations = gather([evaluator.shard(list(main_evaluations(study, families)))])["evaluations"]
    tests, _ = permutation_tests(study, families, permutation_counts(study, settings))
    return accuracy_table(evaluations, tests)
