"""Measures of accuracy."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

ROC_GRID = np.linspace(0, 1, 51)
_RESAMPLES = 1000


def matthews(
    true_positives: ArrayLike, false_positives: ArrayLike, cases: ArrayLike, controls: ArrayLike
) -> NDArray[np.float64]:
    """Return Matthews' correlation; 0 where everyone is put in one class."""
    hits, alarms = np.asarray(true_positives, float), np.asarray(false_positives, float)
    cases, controls, called = np.asarray(cases, float), np.asarray(controls, float), hits + alarms
    spread = np.sqrt(called * (cases + controls - called) * cases * controls)
    return (hits * controls - alarms * cases) / np.where(spread > 0, spread, 1)


def roc_curve(is_case: NDArray[np.bool_], scores: ArrayLike) -> NDArray[np.float64]:
    """Return the sensitivity at each false-positive rate of `ROC_GRID`."""
    level = np.unique(-np.asarray(scores), return_inverse=True)[1]
    alarms, hits = (
        np.append(0, np.bincount(level, side).cumsum()) / side.sum() for side in (~is_case, is_case)
    )
    return np.interp(ROC_GRID + 1e-12, alarms, hits)


def accuracy(
    is_case: NDArray[np.bool_], calls: NDArray[np.bool_], scores: ArrayLike, weights: ArrayLike
) -> dict[str, NDArray[np.float64]]:
    """Return measures for each row of `weights`, which says how often each person counts.

    Those of `calls` (classifiers x people) are averaged over the classifiers; `auc` is that of
    `scores`. What needs a class that is absent is missing.
    """
    weights = np.atleast_2d(np.asarray(weights, float))
    cases, controls = weights * is_case, weights * ~is_case
    n_cases, n_controls = (side.sum(axis=1) for side in (cases, controls))
    hits, alarms = calls @ cases.T, calls @ controls.T
    n_cases, n_controls = (np.where(n > 0, n, np.nan) for n in (n_cases, n_controls))
    order = np.argsort(scores)
    starts = np.unique(np.asarray(scores)[order], return_index=True)[1]
    high, low = (np.add.reduceat(side[:, order], starts, axis=1) for side in (cases, controls))
    sensitivity, specificity = hits.mean(axis=0) / n_cases, 1 - alarms.mean(axis=0) / n_controls
    return {
        "sensitivity": sensitivity,
        "specificity": specificity,
        "mcc": matthews(hits, alarms, n_cases, n_controls).mean(axis=0),
        "balanced_accuracy": (sensitivity + specificity) / 2,
        "auc": (high * (low.cumsum(axis=1) - low / 2)).sum(axis=1) / (n_cases * n_controls),
    }


def intervals(
    is_case: NDArray[np.bool_],
    calls: NDArray[np.bool_],
    scores: ArrayLike,
    rng: np.random.Generator,
    *,
    by_folds: bool = False,
) -> dict[str, float]:
    """Return 95% intervals of MCC and AUC, from resampling each class with its calls fixed.

    In cross-validation each of two people helps to train the other's model. Where there is little
    to learn, that doubles the variance, so intervals `by_folds` are widened to match.
    """
    weights = np.zeros((_RESAMPLES, len(is_case)))
    for side in (is_case, ~is_case):
        if n := side.sum():
            drawn = rng.integers(n, size=(_RESAMPLES, n)) + n * np.arange(_RESAMPLES)[:, None]
            weights[:, side] = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(-1, n)
    drawn_measures = accuracy(is_case, calls, scores, weights)
    measures = accuracy(is_case, calls, scores, np.ones(len(is_case)))
    ends: dict[str, float] = {}
    for name, least in (("mcc", -1), ("auc", 0)):
        reach = np.quantile(drawn_measures[name], [0.025, 0.975]) - measures[name]
        low, high = np.clip(measures[name] + reach * np.sqrt(2 if by_folds else 1), least, 1)
        ends |= {f"{name}_low": low, f"{name}_high": high}
    return ends
