"""Burden, SKAT and SKAT-O tests of sets of variants, defined as in R's SKAT package.

With s the weighted score statistics of the variants, Q(rho) = ((1 - rho) s's + rho (sum s)^2) / 2.
SKAT is rho = 0, the burden test rho = 1, and SKAT-O the best of a grid.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import sparse, special

from adniflow.rare_variants.cohorts import Sample
from adniflow.rare_variants.null import NullModel
from adniflow.rare_variants.skat_laws import Exact, Law, SmallSample
from adniflow.rare_variants.tails import matched_quantile
from adniflow.stats.draws import Draws
from adniflow.tables.genetics import UNKNOWN, Genotypes

GRIDS = {
    "SKATO": np.array([0, 0.01, 0.04, 0.09, 0.25, 0.5, 0.999]),
    "optimal": np.append(np.arange(10) / 10, 0.999),
}
COLUMNS = ["variants", "carriers", "few_carriers", "p_burden", "p_skat", "p_skato"]
SMALL_SAMPLE = 2000  # people
_SIMULATED, _MOST_MISSING, _FEW_CARRIERS = 10_000, 0.15, 5
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(12)


class SetTests:
    """Tests of any columns of `copies` (people x variants) under one null model.

    `simulated` outcomes (draws x people) turn on the small-sample adjustment. With `counts`, a
    column holds a gene's number of variants, and is treated as one variant.
    """

    def __init__(
        self,
        copies: sparse.csc_array,
        null: NullModel,
        simulated: np.ndarray | None = None,
        *,
        method: str = "SKATO",
        counts: bool = False,
    ) -> None:
        self.weighted, self.carries = _weigh(copies, counts)
        self.usable = np.diff(self.weighted.indptr) > 0
        self.scores, self.method, self.counts = null.residual @ self.weighted, method, counts
        self.laws = Exact(null, method) if simulated is None else SmallSample(null, simulated)

    @classmethod
    def of(cls, genotypes: Genotypes, sample: Sample, method: str, seed: int) -> "SetTests":
        """Set up a cohort's tests, adjusted if the outcome is binary and the sample small."""
        null = sample.null_with(["centre"])
        adjust = null.logistic and len(null.outcome) < SMALL_SAMPLE
        simulated = null.draw(Draws(seed, "skat", range(_SIMULATED))) if adjust else None
        counts = bool(genotypes.variants["variant"].isna().all())
        return cls(genotypes.copies[sample.tested], null, simulated, method=method, counts=counts)

    def table(self, sets: Mapping[str, np.ndarray]) -> pd.DataFrame:
        """Test the columns of each gene or neighbourhood."""
        table = pd.DataFrame([self.test(columns) for columns in sets.values()], columns=COLUMNS)
        table.insert(0, "gene", list(sets))
        return table.assign(variants=np.nan) if self.counts else table

    def statistics(self, columns: np.ndarray, rho: np.ndarray) -> np.ndarray:
        scores = self.scores[columns]
        return ((1 - rho) * (scores @ scores) + rho * scores.sum() ** 2) / 2

    def test(self, columns: np.ndarray) -> tuple[int, int, bool, float, float, float]:
        """Return a row of `COLUMNS`."""
        columns = columns[self.usable[columns]]
        sizes = np.diff(self.weighted.indptr[[columns, columns + 1]], axis=0)[0]
        ends = np.cumsum(sizes)
        entries = np.repeat(self.weighted.indptr[columns + 1] - ends, sizes)
        entries += np.arange(len(entries))
        rows = self.weighted.indices[entries]
        carriers = len(np.unique(rows[self.carries[entries]]))
        counted, grid = (len(columns), carriers, carriers < _FEW_CARRIERS), GRIDS[self.method]
        rho = np.append(grid, 1.0)
        place = np.repeat(np.arange(len(columns)), sizes)
        law = self.laws(rows, place, self.weighted.data[entries], rho) if len(rows) else None
        if law is None:
            return *counted, 1.0, 1.0, 1.0
        statistics = self.statistics(columns, rho)
        p_skat, p_burden = law.tails(statistics)[[0, -1]]
        if law.rest is None:
            return *counted, p_burden, p_skat, p_skat
        return *counted, p_burden, p_skat, _optimal(law, law.grid_tails(statistics).min(), grid)


def gene_columns(genotypes: Genotypes) -> dict[str, np.ndarray]:
    """Return the columns of each gene's main variants."""
    variants = genotypes.variants[genotypes.variants["main"]]
    columns = variants["column"].to_numpy()
    return {gene: columns[at] for gene, at in sorted(variants.groupby("gene").indices.items())}


def _optimal(law: Law, smallest: float, grid: np.ndarray) -> float:
    """Return the chance that some rho of the grid gives a p-value of `smallest` or less.

    Q(rho) = (1 - rho) rest + tau(rho) x, with x a chi2(1) variable. Given x, each rho sets a
    bound on the rest that falls linearly. The integral over x follows the lowest bound piecewise.
    """
    assert law.rest is not None
    quantiles = matched_quantile(min(smallest, 1 - 1e-12), *law.moments)
    heights, slopes = quantiles / (1 - grid), law.tau / (1 - grid)
    end = max(((heights - law.rest.least) / slopes).min(), 0)  # beyond it, the rest's tail is 1
    steeper = slopes[:, None] - slopes
    crossings = (heights[:, None] - heights) / np.where(steeper == 0, 1, steeper)
    starts = np.where(steeper > 0, crossings, 0).max(axis=1).clip(0, end)
    stops = np.where(steeper < 0, crossings, end).min(axis=1).clip(0, end)
    lowest = starts < stops
    start, stop = np.sqrt(starts[lowest, None]), np.sqrt(stops[lowest, None])
    x = ((start + stop + (stop - start) * _NODES) / 2) ** 2
    tails = law.rest.tail((heights[lowest, None] - slopes[lowest, None] * x).ravel())
    density = (stop - start) * _WEIGHTS * np.exp(-x / 2) / np.sqrt(2 * np.pi)
    p = tails @ density.ravel() + special.chdtrc(1, end)
    return float(
        min(max(p, smallest if law.exact else smallest / len(grid)), smallest * len(grid), 1)
    )


def _weigh(copies: sparse.csc_array, counts: bool) -> tuple[sparse.csc_array, np.ndarray]:
    """Return minor-allele dosages times their Beta(1, 25) weights, and which entries are carriers.

    A missing genotype gets the mean. A variant that is often missing gets no entries.
    """
    n, missing = copies.shape[0], sparse.csc_array(copies == UNKNOWN, dtype=float)
    dosage = sparse.csc_array(copies.maximum(0), dtype=float)
    gaps = missing.sum(axis=0)
    frequency = dosage.sum(axis=0) / (2 * np.maximum(n - gaps, 1))
    if counts:
        frequency = np.minimum(frequency, 0.5)
    flipped = frequency > 0.5
    if flipped.any():
        called = sparse.csc_array(np.ones((n, 1))) @ sparse.csc_array(flipped[None] * 1.0)
        dosage = dosage * (1.0 - 2 * flipped) + 2 * (called - missing * flipped)
    frequency = np.where(flipped, 1 - frequency, frequency)
    weight = 25 * (1 - frequency) ** 24 * ((gaps < _MOST_MISSING * n) & (frequency > 0))
    # A sign marks the filled-in entries until the matrix has its final order.
    weighted = sparse.csc_array((dosage - missing * (2 * frequency)) * weight)
    weighted.eliminate_zeros()
    carries, weighted.data = weighted.data > 0, np.abs(weighted.data)
    return weighted, carries
