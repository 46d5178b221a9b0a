"""The paper's comparison of false edges: the fused model against a graphical lasso per stage."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from adniflow.coexpression.edges import Array, Shards
from adniflow.coexpression.fused import fit_fused
from adniflow.coexpression.stages import Stages
from adniflow.stats.draws import Draws

# A lone edge enters the fused model only past l1 + l2, so the lasso at l1 is the laxer rival.
FUSED, LASSOS = "fused", ("lasso at l1", "lasso at l1 + l2")
FREQUENT = 0.1  # the paper's 100 of 1,000


def separate_lassos(stages: Stages, l1: float, l2: float) -> Array:
    """Return the absolute partial correlations (`LASSOS` x stages x pairs)."""
    at = {
        penalty: [
            fit_fused(covariance[None], penalty, 0, weight[None]).partial_correlations[0]
            for covariance, weight in zip(stages.covariances, stages.weights, strict=True)
        ]
        for penalty in {l1, l1 + l2}
    }
    return np.abs([at[l1], at[l1 + l2]])


def lasso_null(stages: Stages, l1: float, l2: float, draws: Draws) -> dict[str, np.ndarray]:
    """Count how often each edge is `present` once genes are shuffled, and sum its `weight`."""
    genes = len(stages.genes)
    present, weight = np.zeros((2, len(LASSOS), len(stages.names), genes * (genes - 1) // 2))
    for rng in draws:
        null = separate_lassos(stages.with_genes_shuffled(rng), l1, l2)
        present += null > 0
        weight += null
    return {"present": present, "weight": weight}


def false_edges(
    stages: Stages, penalties: tuple[float, float], shards: Mapping[str, Shards], permutations: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return a summary per model and stage, and the share of shuffles that hold each edge.

    `shards` has those of `independence_null` under "fused", and of `lasso_null` under "lasso".
    """
    present, weight = (
        np.concatenate(
            [
                np.sum([shard[name] for shard in shards["fused"]], axis=0)[None],
                np.sum([shard[name] for shard in shards["lasso"]], axis=0),
            ]
        )
        for name in ("present", "weight")
    )
    real = [stages.fit(*penalties).partial_correlations, *separate_lassos(stages, *penalties)]
    summaries, shares = [], []
    for model, seen, total, fitted in zip((FUSED, *LASSOS), present, weight, real, strict=True):
        count = seen.sum(axis=1)
        columns = {
            "false_per_shuffle": count / permutations,
            "ever": (seen > 0).sum(axis=1),
            "frequent": (seen > FREQUENT * permutations).sum(axis=1),
            "mean_weight": total.sum(axis=1) / np.where(count > 0, count, np.nan),
            "edges_in_real_data": np.count_nonzero(fitted, axis=1),
        }
        summaries.append(pd.DataFrame({"model": model, "stage": stages.names, **columns}))
        cells = stages.cells(seen > 0).assign(share=seen[seen > 0] / permutations)
        shares.append(cells.assign(model=model)[["model", *cells.columns]])
    return pd.concat(summaries), pd.concat(shares)
