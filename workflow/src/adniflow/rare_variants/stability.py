"""Stability selection: how often the lasso picks each gene in half-samples."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from adniflow.rare_variants.lasso import lasso_paths
from adniflow.rare_variants.regression import is_binary
from adniflow.stats.draws import Draws

Multiply = Callable[[np.ndarray], np.ndarray]
_PLOTTED = 100


@dataclass(frozen=True)
class Stability:
    """Selection from 2 x `pairs` halves, which are `complementary` or independent."""

    seed: int
    pairs: int
    cutoff: float
    false_genes: float
    complementary: bool
    nonnegative: bool

    def genes_per_fit(self, genes: int) -> int:
        """Return the q at which at most `false_genes` false selections are expected."""
        if not self.complementary:
            factor = 2 * self.cutoff - 1
        elif self.cutoff > 0.75:  # the unimodal bound
            factor = (1 + 1 / self.pairs) / (4 * (1 - self.cutoff + 1 / (2 * self.pairs)))
        else:
            factor = max(2 * (2 * self.cutoff - 1 - 1 / (2 * self.pairs)), 0)
        return min(math.floor(math.sqrt(self.false_genes * genes * factor)), genes)

    def half_samples(self, people: int) -> NDArray[np.bool_]:
        """Return who is in each fit (fits x people)."""
        count = self.pairs * (1 if self.complementary else 2)
        halves = Draws(self.seed, "half-samples", range(count)).permutations(people) < people // 2
        return np.vstack([halves, ~halves]) if self.complementary else halves

    def shares(
        self,
        scores: np.ndarray,
        outcome: NDArray[np.float64],
        samples: NDArray[np.bool_],
        multiply: Multiply | None = None,
    ) -> NDArray[np.float64]:
        """Return the share of fits that hold each gene (genes x steps), each fit's last kept."""
        genes = scores.shape[1]
        paths = lasso_paths(
            scores, outcome, samples, self.genes_per_fit(genes), logistic=is_binary(outcome),
            nonnegative=self.nonnegative, multiply=multiply,
        )  # fmt: skip
        steps = max(paths.steps.max(), 1)
        padded = np.minimum(np.arange(steps), np.maximum(paths.steps - 1, 0)[:, None])
        held = (paths.coefficients != 0)[np.arange(len(samples))[:, None], padded]
        fit, step, place = np.nonzero(held)
        counts = np.bincount(paths.entered[fit, place] * steps + step, minlength=genes * steps)
        return counts.reshape(genes, steps) / len(samples)

    def select(
        self,
        scores: np.ndarray,
        genes: NDArray[np.str_],
        outcome: NDArray[np.float64],
        multiply: Multiply | None = None,
    ) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Select among `scores` (people x genes), using the people whose outcome is not NaN.

        Returns each gene's probability, highest first, and the paths of the leading genes.
        """
        tested = ~np.isnan(outcome)
        if not tested.all():
            scores = np.compress(tested, scores.T, axis=1).T
        shares = self.shares(scores, outcome[tested], self.half_samples(len(scores)), multiply)
        table = pd.DataFrame({"gene": genes, "probability": shares[:, -1]})
        table["selected"] = table["probability"] >= self.cutoff
        table = table.sort_values("probability", ascending=False, kind="stable")
        leading, steps = table.index[:_PLOTTED], np.arange(1, shares.shape[1] + 1)
        paths = {
            "gene": np.repeat(genes[leading], len(steps)),
            "step": np.tile(steps, len(leading)),
            "probability": shares[leading].ravel(),
        }
        return table.reset_index(drop=True), pd.DataFrame(paths)
