"""Time to dementia: Kaplan-Meier curves, the log-rank test and Cox models."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from adniflow.rare_variants.regression import SMALLEST_P

_MOST_STEPS = 50


class Cox(NamedTuple):
    """Log hazard ratios, which are NaN where the data leave them infinite or open."""

    beta: np.ndarray
    se: np.ndarray
    log_likelihood: float
    concordance: float

    @property
    def p(self) -> np.ndarray:
        return np.maximum(2 * special.ndtr(-np.abs(self.beta / self.se)), SMALLEST_P)


def kaplan_meier(time: np.ndarray, event: np.ndarray) -> pd.DataFrame:
    """Return `months`, `at_risk` and `survival` at every time of an event or a last visit."""
    months = np.unique(time)
    at_risk, events = _counts(time, event, months)
    survival = np.cumprod(1 - events / at_risk)
    return pd.DataFrame({"months": months, "at_risk": at_risk, "survival": survival})


def log_rank(time: np.ndarray, event: np.ndarray, group: np.ndarray) -> float:
    """Return the p-value for equal hazards inside and outside `group`."""
    months = np.unique(time)
    at_risk, events = _counts(time, event, months)
    inside, observed = _counts(time[group], event[group], months)
    share = inside / at_risk
    variance = np.sum(events * share * (1 - share) * (at_risk - events) / (at_risk - 1).clip(1))
    excess = np.sum(observed - events * share)
    return max(float(special.chdtrc(1, excess**2 / variance)), SMALLEST_P) if variance else np.nan


def fit_cox(time: np.ndarray, event: np.ndarray, terms: np.ndarray, ties: str = "efron") -> Cox:
    """Maximise the partial likelihood of `terms` (people x columns), by Newton's method."""
    order = np.lexsort((event, -time))  # latest first, so that a risk set is a prefix
    time, event, sd = time[order], event[order] > 0, terms.std(axis=0)
    sd = np.where(np.ptp(terms, axis=0) > 0, sd, np.inf)
    x = (terms[order] - terms.mean(axis=0)) / sd
    size, cases = x.shape[1], np.flatnonzero(event)
    stop = np.searchsorted(-time, -time[cases], "right")
    tied = np.count_nonzero(time[cases] == time[cases, None], axis=1)
    gone = (stop - 1 - cases) / tied * (ties == "efron")
    powers = np.column_stack([np.ones(len(x)), x, (x[:, :, None] * x[:, None]).reshape(len(x), -1)])
    beta, step, best, inverse = np.zeros(size), np.zeros(size), -np.inf, np.eye(size)
    for _ in range(_MOST_STEPS):
        predictor = np.clip(x @ beta, -300, 300)
        running = np.cumsum(np.vstack([0 * powers[0], np.exp(predictor)[:, None] * powers]), axis=0)
        sums = running[stop] - gone[:, None] * (running[stop] - running[stop - tied])
        reached = predictor[cases].sum() - np.log(sums[:, 0]).sum()
        if reached < best - 1e-9:
            step /= 2
            beta -= step
            continue
        means, second = sums[:, 1 : size + 1] / sums[:, :1], sums[:, size + 1 :] / sums[:, :1]
        information = second.sum(axis=0).reshape(size, size) - means.T @ means
        inverse = np.linalg.inv(information + 1e-9 * np.eye(size))
        gradient = np.sum(x[cases] - means, axis=0)
        best, step = reached, inverse @ gradient
        beta += step
        if step @ gradient < 1e-10:
            break
    se = np.sqrt(np.abs(inverse.diagonal()))
    known = np.where(se < 30, 1 / sd, np.nan)
    return Cox(beta * known, se * known, best, _concordance(time, event, x @ beta))


def _counts(time: np.ndarray, event: np.ndarray, months: np.ndarray) -> tuple[np.ndarray, ...]:
    events = np.bincount(np.searchsorted(months, time), event, len(months))
    return len(time) - np.searchsorted(np.sort(time), months), events


def _concordance(time: np.ndarray, event: np.ndarray, risk: np.ndarray) -> float:
    outlived = (time > time[event, None]) | ((time == time[event, None]) & ~event)
    agreement = np.sign(risk[event, None] - risk)[outlived]
    return float(agreement.mean() + 1) / 2 if len(agreement) else np.nan
