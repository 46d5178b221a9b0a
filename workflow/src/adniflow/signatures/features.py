"""Families of features: single analytes, or differences or sums of their z-scores."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from adniflow.stats.design import standardise

PAIR_SIGNS = {"differences": -1, "sums": 1}


def build_features(analytes: pd.DataFrame, family: str) -> tuple[NDArray[np.float64], pd.Index]:
    """Return values (features x people) and names; a pair is "A|B". Gaps take the median."""
    values = analytes.fillna(analytes.median()).to_numpy(float)
    if family == "analytes":
        return values.T, analytes.columns
    z = np.ascontiguousarray(standardise(values).T)
    first, second = np.triu_indices(len(z), 1)
    names = analytes.columns[first] + "|" + analytes.columns[second]
    return z[first] + PAIR_SIGNS[family] * z[second], names
