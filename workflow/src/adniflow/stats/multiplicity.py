"""Permutation p-values, and their adjustment for many tests."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

# A null value this close below the observed one is a tie, and ties count as exceeding.
TIE = 1e-9


def permutation_p(exceeding: ArrayLike, draws: int) -> NDArray[np.float64]:
    """Return (1 + exceeding) / (1 + draws)."""
    return (1 + np.asarray(exceeding, dtype=float)) / (1 + draws)


def benjamini_hochberg(p: ArrayLike) -> NDArray[np.float64]:
    """Return q-values. A missing p stays missing and does not count as a test."""
    p = np.asarray(p, dtype=float)
    order = np.argsort(p)[: np.count_nonzero(~np.isnan(p))]
    scaled = p[order] * len(order) / np.arange(1, len(order) + 1)
    q = np.full(p.shape, np.nan)
    q[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return q
