"""Upper tails of weighted sums of chi-squared variables."""

import numpy as np
from scipy import special

from adniflow.rare_variants.regression import SMALLEST_P
from adniflow.stats.compiled import kernel

# The contour is a hyperbola through the saddlepoint, whose arms lean right by 22.5 degrees.
_SPACING = 0.16
_NODES = _SPACING * np.arange(1, 400)
_CONTOUR = np.sin(np.pi / 8) * (np.cosh(_NODES) - 1) + 1j * np.cos(np.pi / 8) * np.sinh(_NODES)
_SLOPES = np.sin(np.pi / 8) * np.sinh(_NODES) + 1j * np.cos(np.pi / 8) * np.cosh(_NODES)


def matched_tail(
    x: np.ndarray, mean: np.ndarray, variance: np.ndarray, df: np.ndarray
) -> np.ndarray:
    """Return the tail of the shifted, scaled chi-squared variable with these moments."""
    point = np.maximum((x - mean) * np.sqrt(2 * df / variance) + df, 0)
    return np.maximum(special.chdtrc(df, point), SMALLEST_P)


def matched_quantile(
    p: float, mean: np.ndarray, variance: np.ndarray, df: np.ndarray
) -> np.ndarray:
    """Invert `matched_tail`."""
    return (special.chdtri(df, p) - df) * np.sqrt(variance / (2 * df)) + mean


@kernel()
def exact_tails(points: np.ndarray, weights: np.ndarray, bulk: float, bulk_df: float) -> np.ndarray:
    """Return P(sum of weight * chi2(1) + bulk * chi2(bulk_df) > x) for each of `points`.

    The moment generating function is inverted along a contour through the saddlepoint, where
    nothing cancels, so the relative error is about 1e-6 however small the tail.
    """
    largest = max(weights.max(), bulk)
    doubled, flat = 2 * weights / largest, 2 * bulk / largest
    tails, rates = np.ones(len(points)), np.empty(len(weights))
    for at, x in enumerate(points / largest):
        if x < 1e-14:
            continue
        centre, width = _saddlepoint(x, doubled, flat, bulk_df)
        height = -centre * x - bulk_df / 2 * np.log1p(-flat * centre)
        for k in range(len(weights)):
            height -= np.log(1 - doubled[k] * centre) / 2
            rates[k] = doubled[k] / (1 - doubled[k] * centre)
        total = np.cos(np.pi / 8) / centre / 2
        for node in range(len(_CONTOUR)):
            offset, product, turns = width * _CONTOUR[node], 1 + 0j, 0
            for rate in rates:  # every factor turns the product clockwise by under half a turn
                before = product.imag
                product *= 1 - rate * offset
                turns += (before < 0) & (product.imag >= 0)
            logarithm = np.log(product) - 2j * np.pi * turns
            if bulk_df:
                logarithm += bulk_df * np.log(1 - flat / (1 - flat * centre) * offset)
            term = np.exp(-logarithm / 2 - offset * x) * _SLOPES[node] / (centre + offset)
            total += term.imag
            if abs(term.real) + abs(term.imag) < 1e-8 * abs(total):
                break
        # Left of the pole at 0, the integral is the tail less 1.
        tail = np.exp(height) * total * width * _SPACING / np.pi + (centre < 0)
        tails[at] = min(max(tail, SMALLEST_P), 1)
    return tails


@kernel(reorder=True)
def _saddlepoint(x: float, doubled: np.ndarray, flat: float, bulk_df: float) -> tuple[float, float]:
    """Return about where M(t) exp(-t x) / t has its saddle, and the saddle's width.

    For x above the mean it is the one in (0, 1/2), otherwise the one below 0.
    """
    low, high = 0.0, 0.5
    if 2 * x < doubled.sum() + flat * bulk_df:
        low, high = -(len(doubled) + bulk_df + 2) / (2 * x), -1 / x
    t, curvature = (low + high) / 2, 1.0
    for _ in range(200):
        rate = flat / (1 - flat * t)
        slope, curvature = bulk_df * rate / 2 - x - 1 / t, bulk_df * rate**2 / 2 + 1 / t**2
        for weight in doubled:
            rate = weight / (1 - weight * t)
            slope, curvature = slope + rate / 2, curvature + rate**2 / 2
        if slope**2 < 0.01 * curvature or high - low < 1e-15:
            break
        low, high = (low, t) if slope > 0 else (t, high)
        t -= slope / curvature
        t = t if low < t < high else (low + high) / 2
    return t, curvature**-0.5
