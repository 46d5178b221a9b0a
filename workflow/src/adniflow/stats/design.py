"""Design matrices from covariates."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

FEMALE = frozenset({"f", "female", "w", "woman"})


def encode(covariate: pd.Series) -> NDArray[np.float64]:
    """Return a covariate's columns (people x columns).

    A number with over two values is z-scored, and one with two is left alone. Text becomes an
    indicator for each level but the first; female is always 1, as in the papers.
    """
    if pd.api.types.is_numeric_dtype(covariate):
        values = covariate.to_numpy(float)[:, None]
        return standardise(values) if covariate.nunique() > 2 else values
    levels = sorted(covariate.unique(), key=lambda level: (str(level).casefold() in FEMALE, level))
    return (covariate.to_numpy()[:, None] == np.array(levels[1:], dtype=object)).astype(float)


def design_matrix(covariates: pd.DataFrame) -> NDArray[np.float64]:
    """Return an intercept followed by the columns of every covariate."""
    intercept = np.ones((len(covariates), 1))
    return np.hstack([intercept, *(encode(values) for _, values in covariates.items())])


def standardise(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Z-score each column (divisor n - 1), ignoring gaps. A constant column becomes 0."""
    spread = np.nanstd(values, axis=0, ddof=1)
    return (values - np.nanmean(values, axis=0)) / np.where(spread > 0, spread, 1)


def residuals(values: NDArray[np.float64], design: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return what least squares on `design` leaves of each column of `values`."""
    return values - design @ np.linalg.lstsq(design, values, rcond=None)[0]
