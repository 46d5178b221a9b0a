"""Fayyad and Irani's entropy filter, with one cut per feature."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import xlogy

from adniflow.signatures.scores import matthews
from adniflow.stats.compiled import kernel


def entropy_filter(values: NDArray[np.float64], is_case: NDArray[np.bool_]) -> pd.DataFrame:
    """Return the features (rows of `values`) whose best cut pays for its description length.

    Indexed by row, with the `cut`, the people above it, |MCC| and the `margin` in bits.
    """
    values, n, cases = np.ascontiguousarray(values), len(is_case), int(is_case.sum())
    counts = np.arange(n + 1)
    bits = xlogy(counts, counts) / np.log(2)
    cut, below, cases_below = _best_cuts(
        values, values.argsort(axis=1), is_case.astype(np.int64), bits
    )

    def entropy(size: np.ndarray, ones: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Size x entropy, and the number of classes x entropy."""
        total = bits[size] - bits[ones] - bits[size - ones]
        return total, 2 * total / np.maximum(size, 1)  # a side with one class has no entropy

    whole, whole_cost = entropy(np.array(n), np.array(cases))
    low, low_cost = entropy(below, cases_below)
    high, high_cost = entropy(n - below, cases - cases_below)
    price = np.log2(n - 1) + np.log2(7) - (whole_cost - low_cost - high_cost)
    margin = whole - low - high - price
    passing = np.flatnonzero((margin > 0) & (whole - low - high > 1e-9))
    cases_above = (cases - cases_below)[passing]
    controls_above = n - below[passing] - cases_above
    return pd.DataFrame(
        {
            "cut": cut[passing],
            "mcc": np.abs(matthews(cases_above, controls_above, cases, n - cases)),
            "controls_above": controls_above,
            "cases_above": cases_above,
            "margin": margin[passing],
        },
        index=passing,
    )


@kernel()
def _best_cuts(
    values: np.ndarray, order: np.ndarray, labels: np.ndarray, bits: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Per feature, the lowest cut of least entropy, and the people and cases below it."""
    features, n = values.shape
    cases = labels.sum()
    entropy = np.full((n, cases + 1), np.inf)  # by people and cases below the cut
    for size in range(1, n):
        for ones in range(max(0, size - n + cases), min(size, cases) + 1):
            low = bits[size] - bits[ones] - bits[size - ones]
            high = bits[n - size] - bits[cases - ones] - bits[n - size - cases + ones]
            entropy[size, ones] = low + high
    cut = np.full(features, np.nan)
    below, cases_below = np.zeros(features, np.int64), np.zeros(features, np.int64)
    for j in range(features):
        best, ones, at, ones_at = np.inf, 0, 0, 0
        for size in range(1, n):
            last = np.uint64(order[j, size - 1])
            ones += labels[last]
            found = entropy[size, np.uint64(ones)]
            if found < best and values[j, last] < values[j, np.uint64(order[j, size])]:
                best, at, ones_at = found - 1e-9, size, ones
        if at:
            lower, higher = values[j, order[j, at - 1]], values[j, order[j, at]]
            middle = (lower + higher) / 2
            cut[j] = middle if middle < higher else lower  # neighbouring floats have no middle
            below[j], cases_below[j] = at, ones_at
    return cut, below, cases_below
