"""One regression per gene score, over the covariates: logistic, or least squares."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

if TYPE_CHECKING:
    from adniflow.rare_variants.null import NullModel

SMALLEST_P = 1e-300
_MOST_STEPS = 60
_CONVERGED = 1e-7  # Newton decrement
_CACHED = 2**16  # entries of a block of scores


class Fits(NamedTuple):
    """A row per model. The added column's coefficient is the last."""

    coefficients: np.ndarray
    variances: np.ndarray
    log_likelihood: np.ndarray


def is_binary(outcome: NDArray[np.float64]) -> bool:
    return bool(np.isin(outcome, [0, 1]).all())


def fit_logistic(
    outcome: np.ndarray, design: np.ndarray, added: np.ndarray, start: np.ndarray | float = 0.0
) -> Fits:
    """Fit `design` plus each row of `added` in turn, by Newton's method with step halving."""
    (n, size), models = design.shape, len(added)
    against = 1 - 2 * outcome  # with this sign, a row's predictor is its log odds of a miss
    design, added = design * against[:, None], added * against
    pairs = (design[:, :, None] * design[:, None, :]).reshape(n, -1)
    beta, step, variances = np.zeros((3, models, size + 1))
    beta[:, :size] = start
    best, active = np.full(models, -np.inf), np.arange(models)
    for _ in range(_MOST_STEPS):
        extra = added if len(active) == models else added[active]
        odds = beta[active, :size] @ design.T + beta[active, size:] * extra
        np.exp(np.minimum(odds, 500, out=odds), out=odds)
        hit = 1 / (1 + odds)
        reached, miss = np.log(hit).sum(axis=1), odds * hit
        weight = np.multiply(miss, hit, out=hit)
        hessian = np.empty((len(active), size + 1, size + 1))
        hessian[:, :size, :size] = (weight @ pairs).reshape(-1, size, size)
        weight *= extra
        hessian[:, size, :size] = hessian[:, :size, size] = weight @ design
        hessian[:, size, size] = np.vecdot(weight, extra)
        inverse = np.linalg.inv(hessian + 1e-11 * np.eye(size + 1))
        gradient = -np.column_stack([miss @ design, np.vecdot(miss, extra)])
        newton = (inverse @ gradient[:, :, None])[:, :, 0]
        worse = reached < best[active] - 1e-9
        better = active[~worse]
        best[better], variances[better] = reached[~worse], inverse.diagonal(0, 1, 2)[~worse]
        step[active] = np.where(worse[:, None], step[active] / 2, newton)
        beta[active] += np.where(worse[:, None], -step[active], newton)
        active = active[worse | (np.vecdot(newton, gradient) > _CONVERGED)]
        if not len(active):
            break
    return Fits(beta, variances, best)


def score_tests(scores: np.ndarray, tested: NDArray[np.bool_], null: "NullModel") -> pd.DataFrame:
    """Add each column of `scores` (people x genes) to the null model of the `tested` people.

    `beta` and `se` are per SD of the score. `p` is Wald's and `p_lr` the likelihood ratio's; for
    a continuous outcome both are the t-test's, and both R2 are the ordinary one.
    """
    n, width = len(null.outcome), max(_CACHED // len(null.outcome), 16)
    blocks = (scores.T[at : at + width, tested] for at in range(0, scores.shape[1], width))
    beta, se, gain = np.hstack([_add_each(block.astype(float, "C"), null) for block in blocks])
    statistic = np.abs(np.nan_to_num(beta / se))
    if null.logistic:
        p, p_lr = 2 * special.ndtr(-statistic), special.chdtrc(1, 2 * gain)
    else:
        p = p_lr = 2 * special.stdtr(n - null.basis.shape[1] - 1, -statistic)
    p_values = {"p": np.maximum(p, SMALLEST_P), "p_lr": np.maximum(p_lr, SMALLEST_P)}
    return pd.DataFrame({"beta": beta, "se": se, **p_values, **explained(null, gain)})


def explained(null: "NullModel", gain: np.ndarray | float = 0.0) -> dict[str, np.ndarray]:
    """Return the pseudo-R2 of models whose log-likelihood exceeds the null model's by `gain`."""
    n, mean = len(null.outcome), null.outcome.mean()
    if not null.logistic:
        left = np.mean(null.residual**2) / null.outcome.var() * np.exp(-2 * gain / n)
        return {"nagelkerke": 1 - left, "mcfadden": 1 - left}
    empty = -n * (special.entr(mean) + special.entr(1 - mean))
    reached = np.log1p(-np.abs(null.residual)).sum() + gain
    nagelkerke = np.expm1(2 * (empty - reached) / n) / np.expm1(2 * empty / n)
    return {"nagelkerke": nagelkerke, "mcfadden": 1 - reached / empty}


def _add_each(block: np.ndarray, null: "NullModel") -> np.ndarray:
    """Return beta, its standard error and the gain in log-likelihood for each row."""
    n, size = null.basis.shape
    spread, square = block.std(axis=1, ddof=1), np.vecdot(block, block)
    block -= (block @ null.basis) @ null.basis.T
    length = np.sqrt(np.vecdot(block, block))
    varies = length**2 > 1e-12 * square  # otherwise the covariates already hold the score
    added, unit = block[varies] / length[varies, None], spread[varies] / length[varies]
    if null.logistic:
        fits = fit_logistic(null.outcome, null.basis, added, null.predictor @ null.basis)
        beta, variance = fits.coefficients[:, -1], fits.variances[:, -1]
        gain = fits.log_likelihood - np.log1p(-np.abs(null.residual)).sum()
    else:
        beta, before = added @ null.residual, null.residual @ null.residual
        after = np.maximum(before - beta**2, 1e-30 * before)
        variance, gain = after / (n - size - 1), n / 2 * np.log(before / after)
    found = np.repeat([[np.nan], [np.nan], [0.0]], len(block), axis=1)
    found[:, varies] = beta * unit, np.sqrt(np.abs(variance)) * unit, np.maximum(gain, 0)
    return found
