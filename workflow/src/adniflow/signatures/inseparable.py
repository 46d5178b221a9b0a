"""Pairs of people that no feature serves, and the best feature set of a given size."""

from math import comb

import numpy as np
from numpy.typing import NDArray

from adniflow.signatures.bits import Words, count, pack, unpack
from adniflow.signatures.feature_set import MOST_SUBSETS, FeatureSet, coverage, subsets
from adniflow.signatures.features import Labels
from adniflow.stats.compiled import kernel


def short_pairs(binary: Labels, is_case: Labels, alpha: int, beta: int) -> NDArray[np.intp]:
    """Return the pairs of people (pairs x 2) whose demand all features together cannot meet."""
    pairs, rows, between = _serving(binary, is_case)
    return pairs[np.bitwise_count(rows).sum(axis=1) < np.where(between, alpha, beta)]


def best_of_size(binary: Labels, is_case: Labels, size: int) -> FeatureSet:
    """Choose `size` features: best alpha, then fewest pairs missed, best beta, most coverage.

    Where there are too many sets to try, features are swapped until no swap helps.
    """
    features, weights = len(binary), coverage(binary, is_case)
    if size >= features or not size:
        chosen = np.arange(min(size, features))
        return FeatureSet(tuple(chosen.tolist()), int(weights[chosen].sum()), len(chosen), True)
    _, rows, between = _serving(binary, is_case)
    problem = (*_tallied(rows[between]), *_tallied(rows[~between]), weights, size)
    if proved := comb(features, size) <= MOST_SUBSETS:
        candidates = subsets(features, size)
        best = candidates[_best_candidate(candidates, *problem)]
    else:
        singles = pack(np.eye(features, dtype=bool))
        best, better = np.bitwise_or.reduce(singles[np.argsort(-weights, kind="stable")[:size]]), 1
        while better:
            inside = unpack(best[None], features)[0]
            swaps = (singles[inside, None] ^ singles[~inside]).reshape(-1, len(best))
            candidates = np.vstack([best, best ^ swaps])
            best = candidates[better := _best_candidate(candidates, *problem)]
    chosen = np.flatnonzero(unpack(best[None], features))
    return FeatureSet(tuple(chosen.tolist()), int(weights[chosen].sum()), size, proved)


def _serving(binary: Labels, is_case: Labels) -> tuple[NDArray[np.intp], Words, Labels]:
    """Every pair, the features that serve it, and whether it is a case and a control."""
    patterns, full = pack(binary.T), pack(np.ones((1, len(binary)), dtype=bool))
    first, second = np.triu_indices(len(is_case), 1)
    rows, between = patterns[first] ^ patterns[second], is_case[first] != is_case[second]
    rows[~between] ^= full
    return np.column_stack([first, second]), rows, between


def _tallied(rows: Words) -> tuple[Words, NDArray[np.int64]]:
    """The distinct rows that some feature serves, fewest features first, and their numbers."""
    rows = rows[rows.any(axis=1)]
    rows = rows[np.lexsort([*rows.T, np.bitwise_count(rows).sum(axis=1)])]
    starts = np.flatnonzero(np.append(True, (rows[1:] != rows[:-1]).any(axis=1))[: len(rows)])
    return rows[starts], np.diff(starts, append=len(rows))


@kernel()
def _best_candidate(
    candidates: np.ndarray,
    between: np.ndarray,
    between_repeats: np.ndarray,
    within: np.ndarray,
    within_repeats: np.ndarray,
    weights: np.ndarray,
    size: int,
) -> int:
    """The first of the best."""
    best, record, spare = 0, (-1, 0, 0, 0), len(weights) - size
    for c in range(len(candidates)):
        chosen = candidates[c]
        apart, missed = _service(chosen, between, between_repeats, size, spare, record[:2])
        if (apart, missed) >= record[:2]:
            alike, covered = _service(chosen, within, within_repeats, size, spare, (0, 0))[0], 0
            for j in range(len(weights)):
                covered += weights[j] * np.int64(chosen[j >> 6] >> np.uint64(j & 63) & np.uint64(1))
            if (apart, missed, alike, covered) > record:
                best, record = c, (apart, missed, alike, covered)
    return best


@kernel()
def _service(
    chosen: np.ndarray,
    rows: np.ndarray,
    repeats: np.ndarray,
    size: int,
    spare: int,
    to_beat: tuple[int, int],
) -> tuple[int, int]:
    """The least service of a row, and minus the pairs missed; it stops once below `to_beat`."""
    least, missed = size, 0
    for r in range(len(rows)):
        served = options = 0
        for w in range(len(chosen)):
            served += count(rows[r, w] & chosen[w])
            options += count(rows[r, w])
        least, missed = min(least, served), missed - (0 if served else repeats[r])
        if (least, missed) < to_beat or options - spare >= max(least, 1):
            break
    return least, missed
