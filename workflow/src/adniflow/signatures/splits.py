"""Ways to divide people: folds, size matching and balanced halves."""

import numpy as np
import pandas as pd

from adniflow.signatures.features import Labels, Rows

FOLDS = 10
_OTHER_SEX, _JITTER = 1000.0, 0.5  # in years of age


def stratified_folds(is_case: Labels, rng: np.random.Generator, most: int = FOLDS) -> Rows:
    """Deal the people into folds, class by class, so that each fold has both classes."""
    order = np.lexsort((rng.random(len(is_case)), is_case))
    return np.argsort(order) % min(most, is_case.sum(), (~is_case).sum())


def ages(people: pd.DataFrame) -> pd.Series | None:
    """Return ages in years, if they are known."""
    known = "age" in people and pd.api.types.is_numeric_dtype(people["age"])
    return people["age"].fillna(people["age"].median()).fillna(0) if known else None


def size_matched(people: pd.DataFrame, is_case: Labels, rng: np.random.Generator) -> Labels:
    """Keep the smaller class, and for each of them someone of the same sex and a like age."""
    from scipy.optimize import linear_sum_assignment  # slow to import

    few, many = sorted((np.flatnonzero(is_case), np.flatnonzero(~is_case)), key=len)
    cost = _JITTER * rng.random((len(few), len(many)))
    if (years := ages(people)) is not None:
        cost += abs(years.to_numpy()[few, None] - years.to_numpy()[many])
    if "sex" in people:
        sex = pd.factorize(people["sex"])[0]
        cost += _OTHER_SEX * (sex[few, None] != sex[many])
    return np.isin(np.arange(len(is_case)), [few, many[linear_sum_assignment(cost)[1]]])


def balanced_halves(
    people: pd.DataFrame, is_case: Labels, rng: np.random.Generator, on: tuple[str, ...]
) -> Labels:
    """Mark a test half: sort each class `on` those columns, and split each two at random."""
    keys = [pd.factorize(people[name], sort=True)[0] for name in reversed(on) if name in people]
    order = np.lexsort([rng.random(len(is_case)), *keys])
    test = np.zeros(len(is_case), bool)
    for members in (order[is_case[order]], order[~is_case[order]]):
        places = np.arange(len(members))
        test[members] = places % 2 == rng.integers(2, size=len(members))[places // 2]
    return test
