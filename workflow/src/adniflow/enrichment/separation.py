"""Small samples: finding separation, and Firth's statistic, which stays finite under it."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Array = NDArray[np.float64]
_BATCH, _MOST_STEPS = 64, 500
_RIDGE = 1e-8  # lets a column that gaps have made redundant drop out


def is_separated(outcome: Array, design: Array) -> bool:
    """Whether some direction of the design puts nobody on the wrong side, and somebody right."""
    from scipy.optimize import linprog  # slow to import, and seldom needed

    signed = ((2 * outcome - 1)[:, None] * design)[~np.isnan(design).any(axis=1)]
    best = linprog(-signed.sum(axis=0), A_ub=-signed, b_ub=np.zeros(len(signed)), bounds=(-1, 1))
    return bool(-best.fun > 1e-7)


def firth_statistics(outcome: Array, designs: Iterator[Array], tested: int) -> pd.DataFrame:
    """Test the last `tested` columns of each design (people x columns, NaN for gaps).

    The statistic is twice the gain in loglik + logdet(information) / 2 when they are freed,
    with the full design's penalty in both fits.
    """
    parts = []
    while batch := list(islice(designs, _BATCH)):
        present = np.asarray(~np.isnan(batch).any(axis=2))
        design = np.where(present[:, :, None], batch, 0.0)
        free = design.shape[2]
        null, start = _maximise(
            outcome, design, present, np.zeros((len(batch), free)), free - tested
        )
        full, beta = _maximise(outcome, design, present, start, free)
        columns = {
            "firth_coefficient": beta[:, -1] if tested == 1 else np.nan,
            "firth_statistic": np.maximum(2 * (full - null), 0),
        }
        parts.append(pd.DataFrame(columns))
    return pd.concat(parts, ignore_index=True)


def _maximise(
    outcome: Array, design: Array, present: NDArray[np.bool_], start: Array, free: int
) -> tuple[Array, Array]:
    """Climb in the first `free` coefficients, halving any step that loses."""
    beta, step = start.copy(), np.zeros_like(start)
    best, active = np.full(len(beta), -np.inf), np.arange(len(beta))
    for _ in range(_MOST_STEPS):
        trial = beta[active] + step[active]
        value, direction = _penalised(outcome, design[active], present[active], trial, free)
        gained = value >= best[active] - 1e-12
        moved = active[gained]
        step[active] /= 2
        beta[moved], best[moved], step[moved, :free] = (
            trial[gained],
            value[gained],
            direction[gained],
        )
        active = active[np.abs(step[active]).max(axis=1) > 1e-7]
        if not len(active):
            break
    return best, beta


def _penalised(
    outcome: Array, design: Array, present: NDArray[np.bool_], beta: Array, free: int
) -> tuple[Array, Array]:
    """Return the penalised log likelihood, and the step of the modified score."""
    eta = (design @ beta[:, :, None])[:, :, 0]
    softplus = np.logaddexp(0, eta)
    p, transposed = np.exp(eta - softplus), design.transpose(0, 2, 1)
    weight, ridge = p * (1 - p), _RIDGE * np.eye(design.shape[2])
    information = transposed * weight[:, None] @ design + ridge
    leverage = weight * np.einsum("bij,bij->bi", design @ np.linalg.inv(information), design)
    value = ((outcome * eta - softplus) * present).sum(axis=1)
    score = transposed @ (outcome - p + leverage * (0.5 - p))[:, :, None]
    curvature = transposed * (weight * (1 + leverage))[:, None] @ design + ridge
    step = np.linalg.solve(curvature[:, :free, :free], score[:, :free])[:, :, 0]
    return value + np.linalg.slogdet(information)[1] / 2, step
