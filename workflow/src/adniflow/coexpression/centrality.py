"""Weighted centralities, as defined by R's tnet with alpha = 1."""

import numpy as np
from numpy.typing import NDArray

from adniflow.stats.compiled import kernel

MEASURES = ("degree", "betweenness", "closeness", "clustering")


def centralities(weights: NDArray[np.float64]) -> dict[str, NDArray[np.float64]]:
    """Return the genes' `MEASURES` and a few variants, for symmetric edge weights from 0 up.

    Closeness is missing outside the largest component, clustering below two neighbours.
    """
    neighbours, strength = (weights > 0).sum(axis=1), weights.sum(axis=1)
    betweenness, distances = _shortest_paths(np.ascontiguousarray(weights))
    reached = np.isfinite(distances)
    largest = reached[reached.sum(axis=1).argmax()]
    closeness, harmonic = np.full(len(weights), np.nan), np.zeros(len(weights))
    if neighbours.any():
        distances *= strength.sum() / neighbours.sum()
        closeness[largest] = 1 / distances[largest][:, largest].sum(axis=1)
        harmonic = (1 / np.where(distances > 0, distances, np.inf)).sum(axis=1)
    closed, possible = _triplets(weights)
    return {
        "degree": strength,
        "betweenness": betweenness,
        "closeness": closeness,
        "clustering": closed / np.where(possible > 0, possible, np.nan),
        "neighbours": neighbours,
        "closeness_per_gene": closeness / max(largest.sum() - 1, 1),
        "closeness_all": harmonic,
    }


def global_clustering(weights: NDArray[np.float64]) -> float:
    """Return the weight of closed triplets as a share of that of all; missing if there are none."""
    closed, possible = _triplets(weights)
    return float(closed.sum() / possible.sum()) if possible.any() else np.nan


def _triplets(weights: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    linked = (weights > 0).astype(float)
    closed = (weights * (linked @ linked)).sum(axis=1)
    return closed, weights.sum(axis=1) * (linked.sum(axis=1) - 1)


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
