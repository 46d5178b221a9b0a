"""One linear model per feature, with variances shrunk towards a common prior as in limma."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import special


@dataclass(frozen=True)
class Prior:
    """A scaled inverse chi-square distribution of the features' variances."""

    df: float
    variance: float

    def shrink(self, variances: NDArray[np.float64], df: ArrayLike) -> NDArray[np.float64]:
        """Return the posterior variances."""
        own = np.asarray(df) / (self.df + np.asarray(df))
        return own * variances + (1 - own) * self.variance


def variance_prior(variances: NDArray[np.float64], df: ArrayLike) -> Prior:
    """Fit the prior to the mean and spread of the log variances. One feature gets no prior."""
    usable = variances > 0
    variances, half = variances[usable], np.broadcast_to(df, usable.shape)[usable] / 2
    if len(variances) < 2:
        return Prior(0.0, 0.0)
    logs = np.log(variances) - special.digamma(half) + np.log(half)
    excess = logs.var(ddof=1) - special.polygamma(1, half).mean()
    if excess <= 0:
        return Prior(np.inf, variances.mean())
    root = 0.5 + 1 / excess
    for _ in range(30):  # Newton's method on 1 / trigamma, which is nearly linear
        value = special.polygamma(1, root)
        root += value * (1 - value / excess) / special.polygamma(2, root)
    return Prior(2 * root, np.exp(logs.mean() + special.digamma(root) - np.log(root)))


def moderated_test(
    values: pd.DataFrame, design: NDArray[np.float64], tested: ArrayLike, *, shrink: bool = True
) -> pd.DataFrame:
    """Regress each column of `values` (samples x features, perhaps with gaps) on `design`
    (with its intercept) and the vector `tested`.

    Returns, by feature: `n`, the `effect` of `tested`, the residual `variance`, `t_ordinary`,
    and the moderated `t`, `df`, `p` and 95% interval from `low` to `high`. A feature whose
    effect cannot be estimated has only `n`. Without `shrink` this is ordinary least squares.
    """
    data, tested = values.to_numpy(float), np.asarray(tested, dtype=float)
    seen = ~np.isnan(data)
    effect, variance, spread, df = np.full((4, data.shape[1]), np.nan)
    alike: dict[bytes, list[int]] = {}
    for feature, rows in enumerate(seen.T):
        alike.setdefault(rows.tobytes(), []).append(feature)
    for features in alike.values():
        rows = seen[:, features[0]]
        both = np.column_stack([tested[rows], data[np.ix_(rows, features)]])
        coefficients, _, rank, _ = np.linalg.lstsq(design[rows], both, rcond=None)
        left = both - design[rows] @ coefficients
        x, y = left[:, 0], left[:, 1:]
        if rows.sum() > rank + 1 and x @ x > 1e-12 * (tested @ tested):
            df[features], spread[features] = rows.sum() - rank - 1, x @ x
            effect[features] = x @ y / (x @ x)
            variance[features] = ((y - np.outer(x, effect[features])) ** 2).sum(0) / df[features]
    prior = variance_prior(variance, df) if shrink else Prior(0.0, 0.0)
    error = np.sqrt(prior.shrink(variance, df) / spread)
    df = np.minimum(df + prior.df, np.nansum(df))  # no more than all features have together
    margin = special.stdtrit(df, 0.975) * error
    with np.errstate(divide="ignore", invalid="ignore"):
        t, ordinary = effect / error, effect / np.sqrt(variance / spread)
    columns = {
        "n": seen.sum(axis=0),
        "effect": effect,
        "low": effect - margin,
        "high": effect + margin,
        "variance": variance,
        "t_ordinary": ordinary,
        "t": t,
        "df": df,
        "p": 2 * special.stdtr(df, -np.abs(t)),
    }
    return pd.DataFrame(columns, index=values.columns)


def normal_scores(t: ArrayLike, df: ArrayLike) -> NDArray[np.float64]:
    """Return the standard normal quantiles that match t statistics."""
    tail = np.maximum(special.stdtr(df, -np.abs(t)), 1e-300)
    return -np.sign(t) * special.ndtri(tail)
