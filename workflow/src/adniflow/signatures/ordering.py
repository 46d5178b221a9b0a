"""Ordering a heat map's rows or columns so that neighbours are alike."""

import numpy as np
from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.spatial.distance import squareform

from adniflow.signatures.features import Rows, Values

_MOST_FOR_OPTIMAL_LEAVES = 1000  # that ordering is cubic


def correlation_distance(rows: Values) -> Values:
    """Return 1 - Pearson's r. Over fewer than three columns r is only a sign, so the rows' own
    distance stands in."""
    if rows.shape[1] < 3:
        return np.linalg.norm(rows[:, None] - rows, axis=2)
    centred = rows - rows.mean(axis=1, keepdims=True)
    unit = centred / np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-300)
    return np.clip(1 - unit @ unit.T, 0, 2)


def shortest_order(distance: Values) -> Rows:
    """Shorten the summed distance between neighbours: optimal leaf order, then 2-opt."""
    n = len(distance)
    if n < 3:
        return np.arange(n)
    optimal = n <= _MOST_FOR_OPTIMAL_LEAVES
    tree = linkage(squareform(distance, checks=False), "average", optimal_ordering=optimal)
    # A point at no distance from any other closes both ends, so the ends can move too.
    padded, path = np.pad(distance, (0, 1)), np.array([n, *leaves_list(tree), n])
    improved = True
    while improved:
        improved = False
        for i in range(1, n):
            before, first, lasts, afters = path[i - 1], path[i], path[i + 1 : -1], path[i + 2 :]
            cut = padded[before, first] + padded[lasts, afters]
            gain = cut - padded[before, lasts] - padded[first, afters]
            if gain.max() > 1e-12:
                stop = i + 2 + gain.argmax()
                path[i:stop], improved = path[i:stop][::-1], True
    return path[1:-1]
