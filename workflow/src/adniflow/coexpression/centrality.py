"""Weighted centralities, as defined by R's tnet with alpha = 1."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from adniflow.stats.compiled import kernel

MEASURES = ("degree", "betweenness", "closeness", "clustering")


def centralities(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return `MEASURES` x genes for a symmetric matrix of edge weights from 0 up.

    Closeness is missing outside the largest component, clustering below two neighbours.
    """
    linked = (weights > 0).astype(float)
    strength = weights.sum(axis=1)
    betweenness, distances = _shortest_paths(np.ascontiguousarray(weights))
    reached = np.isfinite(distances)
    largest = reached[reached.sum(axis=1).argmax()]
    closeness = np.full(len(weights), np.nan)
    if linked.any():
        mean_weight = weights.sum() / linked.sum()
        closeness[largest] = 1 / (mean_weight * distances[largest][:, largest].sum(axis=1))
    closed = (weights * (linked @ linked)).sum(axis=1)
    possible = strength * (linked.sum(axis=1) - 1)
    clustering = np.divide(closed, possible, out=np.full(len(weights), np.nan), where=possible > 0)
    return np.array([strength, betweenness, closeness, clustering])


def centrality_table(edges: pd.DataFrame, stages: Sequence[str], genes: pd.Index) -> pd.DataFrame:
    """Return the centralities of each stage's network of absolute partial correlations."""
    tables = []
    for stage in stages:
        rows = edges[edges["stage"] == stage]
        weights = np.zeros((len(genes), len(genes)))
        ends = genes.get_indexer(rows["gene_a"]), genes.get_indexer(rows["gene_b"])
        weights[ends] = rows["partial_correlation"].abs()
        measures = dict(zip(MEASURES, centralities(weights + weights.T), strict=True))
        tables.append(pd.DataFrame({"stage": stage, "gene": genes, **measures}))
    return pd.concat(tables, ignore_index=True)


@kernel()
def _shortest_paths(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Brandes' betweenness and all distances, with edge length 1 / weight."""
    size = len(weights)
    lengths = 1 / weights
    betweenness, distances = np.zeros(size), np.full((size, size), np.inf)
    order, waiting = np.empty(size, np.int64), np.empty(size)
    paths, through = np.empty(size), np.empty(size)
    for source in range(size):
        distance = distances[source]
        waiting[:], paths[:], through[:] = np.inf, 0.0, 0.0
        waiting[source], paths[source], found = 0.0, 1.0, 0
        node = source
        while waiting[node] < np.inf:
            distance[node], waiting[node], order[found] = waiting[node], np.inf, node
            found += 1
            for other in range(size):
                route = distance[node] + lengths[node, other]
                if route < np.inf and distance[other] == np.inf:
                    if route < waiting[other] * (1 - 1e-10):
                        waiting[other], paths[other] = route, paths[node]
                    elif route <= waiting[other] * (1 + 1e-10):
                        paths[other] += paths[node]
            node = int(waiting.argmin())
        for late in range(found - 1, 0, -1):
            node = order[late]
            for early in range(late):
                other = order[early]
                if distance[other] + lengths[node, other] <= distance[node] * (1 + 1e-10):
                    through[other] += paths[other] / paths[node] * (1 + through[node])
            betweenness[node] += through[node] / 2
    return betweenness, distances
