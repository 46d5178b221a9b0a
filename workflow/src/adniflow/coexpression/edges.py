"""The paper's filter: each edge against fits to data whose genes are independent."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from adniflow.coexpression.fused import FusedFit, upper
from adniflow.coexpression.stages import Stages
from adniflow.stats.draws import Draws
from adniflow.stats.multiplicity import TIE, permutation_p

ALPHA = 0.05

Array = NDArray[np.float64]
Shards = Iterable[Mapping[str, np.ndarray]]


def independence_null(
    stages: Stages, fit: FusedFit, draws: Draws, permutations: int
) -> dict[str, np.ndarray]:
    """Refit to shuffled genes. Returns, by stage and pair, how often the edge is `exceeding` the
    observed one or `present` at all, its summed `weight`, and the `largest` 5% of its weights."""
    observed = np.abs(fit.partial_correlations) * (1 - TIE)
    exceeding, present = np.zeros((2, *observed.shape), dtype=np.int32)
    weight, floor = np.zeros((2, *observed.shape))
    largest = np.zeros((*observed.shape, max(_allowed(permutations), 1)))
    for rng in draws:
        null = np.abs(stages.with_genes_shuffled(rng).fit(fit.l1, fit.l2).partial_correlations)
        exceeding += null >= observed
        present += null > 0
        weight += null
        cells = np.nonzero(null > floor)
        largest[(*cells, largest[cells].argmin(axis=1))] = null[cells]
        floor[cells] = largest[cells].min(axis=1)
    return {"exceeding": exceeding, "present": present, "weight": weight, "largest": largest}


def critical_weights(shards: Shards, permutations: int) -> Array:
    """Return the weight that each edge must exceed to get p <= 0.05 (stages x pairs).

    With them the same filter applies to a fit of other labels, without shuffling genes again.
    """
    kept = None
    for shard in shards:
        values = shard["largest"]
        both = values if kept is None else np.concatenate([kept, values], axis=2)
        kept = np.sort(both, axis=2)[:, :, -values.shape[2] :]
    assert kept is not None
    return kept[:, :, 0] if _allowed(permutations) else np.full(kept.shape[:2], np.inf)


def filtered(fit: FusedFit, critical: Array) -> Array:
    """Return the partial correlations, with 0 for those that the filter removes."""
    weights = fit.partial_correlations
    return np.where(np.abs(weights) * (1 - TIE) > critical, weights, 0.0)


def edge_table(stages: Stages, fit: FusedFit) -> pd.DataFrame:
    """List every non-zero pair of every stage."""
    precision = upper(fit.precision)
    present = precision != 0
    return stages.cells(present).assign(
        precision=precision[present], partial_correlation=fit.partial_correlations[present]
    )


def tested_edges(stages: Stages, fit: FusedFit, shards: Shards, permutations: int) -> pd.DataFrame:
    """List the edges with their empirical p-values."""
    exceeding = np.sum([shard["exceeding"] for shard in shards], axis=0)
    p = permutation_p(exceeding[upper(fit.precision) != 0], permutations)
    return edge_table(stages, fit).assign(p=p)


def _allowed(permutations: int) -> int:
    """An edge passes if fewer shuffles than this reach it."""
    return (permutations + 1) // round(1 / ALPHA)
