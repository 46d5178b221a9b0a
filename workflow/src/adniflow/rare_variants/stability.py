"""Stability selection with complementary pairs of half-samples."""

import math

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from adniflow.rare_variants.lasso import lasso_paths
from adniflow.stats.draws import Draws


def genes_per_fit(genes: int, cutoff: float, false_genes: float, pairs: int) -> int:
    """Return the q at which `false_genes` false selections are expected (unimodal bound)."""
    if cutoff > 0.75:
        factor = (1 + 1 / pairs) / (4 * (1 - cutoff + 1 / (2 * pairs)))
    else:
        factor = 2 * (2 * cutoff - 1 - 1 / (2 * pairs))
    return math.floor(math.sqrt(false_genes * genes * factor))


def half_samples(people: int, draws: Draws) -> NDArray[np.bool_]:
    """Return a random half for each draw, followed by their complements."""
    halves = draws.permutations(people) < people // 2
    return np.vstack([halves, ~halves])


def selection_shares(
    scores: np.ndarray, outcome: NDArray[np.float64], samples: NDArray[np.bool_], most_genes: int
) -> NDArray[np.float64]:
    """Return the share of fits that hold each gene (genes x steps). A fit keeps its last set."""
    logistic = bool(np.isin(outcome, [0, 1]).all())
    paths = lasso_paths(scores, outcome, samples, most_genes, logistic=logistic)
    steps = max(1, *(len(path.genes) for path in paths))
    counts = np.zeros((scores.shape[1], steps))
    for path in paths:
        for step in range(steps if path.genes else 0):
            counts[path.genes[min(step, len(path.genes) - 1)], step] += 1
    return counts / len(paths)


def stability_selection(
    scores: np.ndarray,
    genes: NDArray[np.str_],
    outcome: NDArray[np.float64],
    draws: Draws,
    cutoff: float = 0.8,
    false_genes: float = 1.0,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Select among `scores` (people x genes), using the people whose outcome is not NaN.

    Returns each gene's probability, and the paths of the hundred leading genes.
    """
    tested = ~np.isnan(outcome)
    if not tested.all():
        scores = np.compress(tested, scores.T, axis=1).T
    most_genes = genes_per_fit(len(genes), cutoff, false_genes, len(draws))
    samples = half_samples(int(tested.sum()), draws)
    shares = selection_shares(scores, outcome[tested], samples, most_genes)
    table = pd.DataFrame({"gene": genes, "probability": shares[:, -1]})
    table["selected"] = table["probability"] >= cutoff
    table = table.sort_values("probability", ascending=False, kind="stable")
    leading = table.index[table["probability"] > 0][:100]
    paths = pd.DataFrame(shares[leading], index=genes[leading]).rename_axis(
        index="gene", columns="step"
    )
    return table, paths.stack().rename("probability").reset_index()
