"""Measures of accuracy."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def matthews(
    true_positives: ArrayLike, false_positives: ArrayLike, cases: int, controls: int
) -> NDArray[np.float64]:
    """Return Matthews' correlation; 0 where everyone is put in one class."""
    hits, alarms = np.asarray(true_positives, float), np.asarray(false_positives, float)
    called = hits + alarms
    spread = np.sqrt(called * (cases + controls - called) * cases * controls)
    return (hits * controls - alarms * cases) / np.where(spread > 0, spread, 1)
