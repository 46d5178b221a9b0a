"""Null distributions of Q(rho) for one set of variants: exact, or adjusted for a small sample.

C is half the covariance of the score statistics. Each distribution is built from a set's
non-zero entries: their `rows` (people), `places` (variants of the set) and `values`.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse

from adniflow.rare_variants.null import NullModel
from adniflow.rare_variants.tails import exact_tails, matched_tail
from adniflow.stats.compiled import kernel

Tail = Callable[[np.ndarray], np.ndarray]
_NOTHING = 1e-9  # a share of the variance that is only rounding
_MOST_DENSE, _KRYLOV = 300, 120  # variants; and the size to which a larger set is reduced


class Rest(NamedTuple):
    """The part of Q(0) that the burden does not explain; its tail is 1 up to `least`."""

    tail: Tail
    least: float


class Law(NamedTuple):
    """`tails` takes Q at every rho, the last being 1; the others are for the grid before it.

    `rest` is None if the variants are all alike, so that SKAT-O is SKAT.
    """

    tails: Tail
    grid_tails: Tail
    moments: tuple[np.ndarray, np.ndarray, np.ndarray]  # mean, variance and df, for quantiles
    tau: np.ndarray
    rest: Rest | None
    exact: bool


class Exact:
    """Weighted sums of chi-squared variables, which hold if the score statistics are normal."""

    def __init__(self, null: NullModel, method: str) -> None:
        self.sd, self.basis = np.sqrt(null.variance / 2), null.weighted_basis
        self.exact = method == "SKATO"

    def __call__(
        self, rows: np.ndarray, places: np.ndarray, values: np.ndarray, rho: np.ndarray
    ) -> Law | None:
        values = values * self.sd[rows]
        core, ones, bulk, bulk_df = self._covariance(rows, places, values)
        sums, size = core @ ones, ones @ ones
        total, trace = sums @ ones, core.trace() + bulk * bulk_df
        if trace < _NOTHING * (values @ values):
            return None
        total = max(total, _NOTHING * trace)
        # R^1/2 = a I + b 11'
        a = np.sqrt(1 - rho)[:, None, None]
        b = (np.sqrt(1 - rho + size * rho)[:, None, None] - a) / size
        cross, common = np.outer(sums, ones), np.outer(sums, sums) / total
        turned = a * a * core + a * b * (cross + cross.T) + b * b * total * np.outer(ones, ones)
        weights = np.linalg.eigvalsh(np.concatenate([turned, [core - common]])).clip(0)
        bulks = bulk * np.append(1 - rho, 1)
        first, second, fourth = ((weights**k).sum(axis=1) + bulk_df * bulks**k for k in (1, 2, 4))
        moments = first[:-2], 2 * second[:-2], second[:-2] ** 2 / fourth[:-2]

        def tail(at: int, points: np.ndarray) -> np.ndarray:
            if not first[at]:
                return np.ones(len(points))
            return exact_tails(points, weights[at], bulks[at], bulk_df)

        def tails(statistics: np.ndarray) -> np.ndarray:
            return np.concatenate([tail(at, x) for at, x in enumerate(statistics[:, None])])

        def grid_tails(statistics: np.ndarray) -> np.ndarray:
            return tails(statistics[:-1]) if self.exact else matched_tail(statistics[:-1], *moments)

        rest = None
        if first[-1] > _NOTHING * trace:
            mixed = max(4 * (sums @ core @ sums / total - (sums @ sums / total) ** 2), 0)
            mean, shrink = first[-1], np.sqrt(2 * second[-1] / (2 * second[-1] + mixed))
            rest = Rest(lambda x: tail(-1, mean + (x - mean) * shrink), mean - mean / shrink)
        tau = rho[:-1] * total + (1 - rho[:-1]) * (sums @ sums) / total
        return Law(tails, grid_tails, moments, tau, rest, self.exact)

    def _covariance(
        self, rows: np.ndarray, places: np.ndarray, values: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, float, float]:
        """Return C and the vector of ones in some orthonormal basis.

        A large set keeps the Krylov space of that vector, which holds C's largest eigenvalues.
        The others become `bulk_df` equal ones of size `bulk`, with the same sum and squares.
        """
        size = places[-1] + 1
        if size <= _MOST_DENSE:
            people, row = np.unique(rows, return_inverse=True)
            block = np.zeros((len(people), size))
            block[row, places] = values
            fitted = self.basis[people].T @ block
            return block.T @ block - fitted.T @ fitted, np.ones(size), 0.0, 0.0
        block = sparse.csc_array((values, (rows, places)), (len(self.sd), size))
        fitted, vectors, images = (block.T @ self.basis).T, np.full((1, size), size**-0.5), []
        trace = values @ values - np.sum(fitted**2)
        while True:
            images.append(new := block.T @ (block @ vectors[-1]) - fitted @ vectors[-1] @ fitted)
            for _ in range(2):
                new = new - (vectors @ new) @ vectors
            if len(images) == _KRYLOV or np.linalg.norm(new) <= _NOTHING * trace:
                break
            vectors = np.vstack([vectors, new / np.linalg.norm(new)])
        core, by_variant = vectors @ np.transpose(images), block.T.tocsr()
        squares = sum(
            np.sum((by_variant[at : at + 500] @ block).data ** 2) for at in range(0, size, 500)
        )
        squares += np.sum((fitted @ fitted.T) ** 2) - 2 * np.sum((block @ fitted.T) ** 2)
        left, left_squares = trace - core.trace(), squares - np.sum(core**2)
        ones = np.sqrt(size) * np.eye(len(core))[0]
        if left <= _NOTHING * trace or left_squares <= 0:
            return core, ones, 0.0, 0.0
        return core, ones, left_squares / left, left**2 / left_squares


class SmallSample:
    """Chi-squared laws with the exact variance for binary outcomes, and a simulated kurtosis."""

    def __init__(self, null: NullModel, simulated: np.ndarray) -> None:
        self.sd, self.basis = np.sqrt(null.variance / 2), null.weighted_basis
        self.excess = 1 / null.variance - 6
        self.residuals = np.ascontiguousarray((simulated - null.mean).T, np.float32)
        self.fitted = (self.basis.T @ self.residuals).astype(np.float32)

    def __call__(
        self, rows: np.ndarray, places: np.ndarray, values: np.ndarray, rho: np.ndarray
    ) -> Law | None:
        block = np.zeros((len(self.sd), places[-1] + 1))
        block[rows, places] = scaled = values * self.sd[rows]
        loadings = self.basis.T @ block
        block -= self.basis @ loadings  # block'block = C
        burden, own = block.sum(axis=1), np.vecdot(block, block)
        sums, trace = burden @ block, own.sum()
        if trace < _NOTHING * (scaled @ scaled):
            return None
        total = max(burden @ burden, _NOTHING * trace)
        gram = block.T @ block if block.shape[1] < len(block) else block @ block.T
        squares, common, image = np.vdot(gram, gram), sums @ sums / total, block @ sums / total
        df = _simulated_df(
            rows.astype(np.intp), places, values, scaled, loadings, sums / total, rho,
            self.residuals, self.fitted,
        )  # fmt: skip
        shares = np.outer(1 - rho, own) + np.outer(rho, burden**2)
        mean = shares.sum(axis=1)
        variance = 2 * (
            (1 - rho) ** 2 * squares + rho * (2 * (1 - rho) * common + rho * total) * total
        )
        variance = np.maximum(variance + shares**2 @ self.excess, (_NOTHING * trace) ** 2)

        def tails(statistics: np.ndarray) -> np.ndarray:
            return matched_tail(statistics, mean, variance, df[:-1])

        grid = rho[:-1]
        tau = grid * total + (1 - grid) * common
        rest, moments = None, (mean[:-1], variance[:-1], df[:-2])
        if trace - common > _NOTHING * trace:
            left = own - 2 * burden * image + burden**2 * common / total
            along = total * (image @ image)  # k'Ck / c
            spread = 2 * (squares - 2 * along + common**2) + left**2 @ self.excess
            spread = max(spread + 4 * (along - common**2), (_NOTHING * trace) ** 2)
            centre, a, b = trace - common, (1 - grid) ** 2 * spread, 2 * tau**2
            moments = mean[:-1], a + b, (a + b) ** 2 / (a**2 / df[-1] + b**2)
            least = centre - np.sqrt(spread * df[-1] / 2)
            rest = Rest(lambda x: matched_tail(x, centre, spread, df[-1]), least)
        return Law(tails, lambda statistics: tails(statistics)[:-1], moments, tau, rest, False)


@kernel(reorder=True)
def _simulated_df(
    rows: np.ndarray,
    places: np.ndarray,
    values: np.ndarray,
    scaled: np.ndarray,
    loadings: np.ndarray,
    shares: np.ndarray,
    rho: np.ndarray,
    residuals: np.ndarray,
    fitted: np.ndarray,
) -> np.ndarray:
    """Return the df that match the simulated kurtosis of each Q(rho), and lastly of the rest."""
    draws, variants = residuals.shape[1], len(shares)
    squares, burden, rest, adjusted_burden, score, adjusted = np.zeros((6, draws), np.float32)
    for entry in range(len(rows)):
        _add(adjusted_burden, scaled[entry], residuals[rows[entry]])
    for term in range(len(fitted)):
        _add(adjusted_burden, -loadings[term].sum(), fitted[term])
    entry = 0
    for variant in range(variants):
        while entry < len(rows) and places[entry] == variant:
            _add(score, values[entry], residuals[rows[entry]])
            _add(adjusted, scaled[entry], residuals[rows[entry]])
            entry += 1
        for term in range(len(fitted)):
            _add(adjusted, -loadings[term, variant], fitted[term])
        _add(adjusted, -shares[variant], adjusted_burden)
        for i in range(draws):
            squares[i] += score[i] * score[i]
            burden[i] += score[i]
            rest[i] += adjusted[i] * adjusted[i]
            score[i], adjusted[i] = 0, 0
    df = np.empty(len(rho) + 1)
    for at in range(len(df)):
        own, share = (squares, rho[at]) if at < len(rho) else (rest, 0.0)
        mean, second, third, fourth = 0.0, 0.0, 0.0, 0.0
        for i in range(draws):
            mean += ((1 - share) * own[i] + share * burden[i] * burden[i]) / draws
        for i in range(draws):
            offset = (1 - share) * own[i] + share * burden[i] * burden[i] - mean
            second, third, fourth = second + offset**2, third + offset**3, fourth + offset**4
        variance = second / (draws - 1)
        excess = fourth / draws / variance**2 - 3 if variance > 1e-10 * mean**2 else 0.0
        df[at] = 12 / excess if excess > 0 else 1e5
        if df[at] < 0.01:
            df[at] = 8 * variance**3 / (third / draws) ** 2
    return df


@kernel(reorder=True)
def _add(total: np.ndarray, factor: float, values: np.ndarray) -> None:
    single = np.float32(factor)
    for i in range(len(total)):
        total[i] += single * values[i]
