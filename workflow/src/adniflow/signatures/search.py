"""Set cover on bitsets: a local search for small covers, and a branch and bound for proofs.

`rows` (rows x words) holds the features that serve each row, fewest first; `columns`
(features x words) holds the rows that each feature serves.
"""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic

from adniflow.stats.compiled import kernel

_ZERO, _ONE = np.uint64(0), np.uint64(1)


def _population_count(_context: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda _c, builder, _s, args: builder.ctpop(args[0])


_count: Any = intrinsic(_population_count)


@kernel(inline=True)
def _lowest(word: np.uint64) -> int:
    return _count(~word & (word - _ONE))


@kernel(inline=True)
def _bit(position: int) -> np.uint64:
    return _ONE << np.uint64(position & 63)


@kernel()
def small_cover(rows: np.ndarray, columns: np.ndarray, steps: int) -> np.ndarray:
    """Cover greedily, then swap features while the rows left unserved gain weight."""
    features, words = columns.shape
    everything = _served_by_any(columns)
    weight, gain = np.ones(len(rows), np.int64), np.zeros(features, np.int64)
    chosen, size = np.zeros(features, np.int64), 0
    unserved, once = everything.copy(), np.zeros(words, np.uint64)
    while _tally(columns, chosen, size, everything, unserved, once):
        for j in range(features):
            gain[j] = 0
            for w in range(words):
                gain[j] += _count(columns[j, w] & unserved[w])
        chosen[size] = gain.argmax()
        size += 1

    best, added, random = chosen[:size].copy(), -1, 1
    for _ in range(steps):
        covered = not _tally(columns, chosen, size, everything, unserved, once)
        if covered:
            best = chosen[:size].copy()
        if len(best) <= 1:
            break
        cheapest, least = 0, np.inf
        for i in range(size):
            loss = 0
            for w in range(words):
                word = columns[chosen[i], w] & once[w]
                while word:
                    loss += weight[64 * w + _lowest(word)]
                    word &= word - _ONE
            if loss < least and (covered or chosen[i] != added):
                cheapest, least = i, loss
        size -= 1
        removed, chosen[cheapest] = chosen[cheapest], chosen[size]
        if covered:
            continue

        left = _tally(columns, chosen, size, everything, unserved, once)
        random = random * 48271 % 2147483647
        countdown, target = random % left, 0
        gain[:] = 0
        for w in range(words):
            word = unserved[w]
            while word:
                row = 64 * w + _lowest(word)
                word &= word - _ONE
                target = row if countdown == 0 else target
                countdown -= 1
                for v in range(rows.shape[1]):
                    serving = rows[row, v]
                    while serving:
                        gain[64 * v + _lowest(serving)] += weight[row]
                        serving &= serving - _ONE
        added, most = removed, 0
        for j in range(features):
            if gain[j] > most and j != removed and rows[target, j >> 6] & _bit(j):
                added, most = j, gain[j]
        chosen[size] = added
        size += 1
        for w in range(words):
            word = unserved[w] & ~columns[added, w]
            while word:
                weight[64 * w + _lowest(word)] += 1
                word &= word - _ONE
    return best


@kernel()
def _served_by_any(columns: np.ndarray) -> np.ndarray:
    served = np.zeros(columns.shape[1], np.uint64)
    for j in range(len(columns)):
        for w in range(len(served)):
            served[w] |= columns[j, w]
    return served


@kernel()
def _tally(
    columns: np.ndarray,
    chosen: np.ndarray,
    size: int,
    everything: np.ndarray,
    unserved: np.ndarray,
    once: np.ndarray,
) -> int:
    """Mark the rows served by none and by one of the chosen. Returns how many by none."""
    for w in range(len(once)):
        unserved[w], once[w] = everything[w], _ZERO
    for i in range(size):
        column = columns[chosen[i]]
        for w in range(len(once)):
            once[w] = (once[w] & ~column[w]) | (unserved[w] & column[w])
            unserved[w] &= ~column[w]
    left = 0
    for w in range(len(once)):
        left += _count(unserved[w])
    return left


@kernel()
def best_cover(
    rows: np.ndarray,
    columns: np.ndarray,
    size: int,
    weights: np.ndarray,
    ranks: np.ndarray,
    known: np.ndarray,
    budget: int,
) -> tuple[np.ndarray, int]:
    """Search the covers of `size` features. Returns the best, and the nodes left (< 0: cut off).

    Features come in order of falling weight. With a `known` cover, finds the heaviest, ties
    going to the lowest `ranks`; without, stops at the first. A smaller cover also ends it.
    """
    width, words = rows.shape[1], columns.shape[1]
    unserved = np.zeros((size + 1, words), np.uint64)
    allowed, branches = (
        np.zeros((size + 1, width), np.uint64),
        np.zeros((size + 1, width), np.uint64),
    )
    chosen, carried = np.zeros(size, np.int64), np.zeros(size + 1, np.int64)
    everything, common = _served_by_any(columns), np.zeros(width, np.uint64)
    for w in range(words):
        unserved[0, w] = everything[w]
    for j in range(len(columns)):
        allowed[0, j >> 6] |= _bit(j)
    best, heaviest = known.copy(), 0
    for j in known:
        heaviest += weights[j]

    depth, fresh = 0, True
    while depth >= 0 and budget >= 0:
        if fresh:
            fresh, picks = False, size - depth
            _drop_light(allowed[depth], weights, picks, heaviest - carried[depth])
            if not _branch(rows, unserved[depth], allowed[depth], picks, branches[depth]):
                return chosen[:depth].copy(), budget
        feature = _pop(branches[depth])
        if feature < 0:
            depth -= 1
            continue
        budget -= 1
        allowed[depth, feature >> 6] &= ~_bit(feature)  # later siblings must not use it
        chosen[depth], carried[depth + 1] = feature, carried[depth] + weights[feature]
        if size - depth > 2:
            for w in range(words):
                unserved[depth + 1, w] = unserved[depth, w] & ~columns[feature, w]
            for v in range(width):
                allowed[depth + 1, v] = allowed[depth, v]
            depth, fresh = depth + 1, True
            continue

        # At most one pick is left, and it must serve every row that remains.
        alive, done = size - depth == 2, True
        for v in range(width):
            common[v] = allowed[depth, v] if alive else _ZERO
        for w in range(words):
            word = unserved[depth, w] & ~columns[feature, w]
            while word:
                row, any_left = 64 * w + _lowest(word), _ZERO
                for v in range(width):
                    common[v] &= rows[row, v]
                    any_left |= common[v]
                alive, done = any_left != _ZERO, False
                word = word & (word - _ONE) if alive else _ZERO
            if not (alive or done):
                break
        if done and (depth + 1 < size or not len(known)):
            return chosen[: depth + 1].copy(), budget
        if not (alive or done):
            continue
        total = carried[depth + 1]
        if not done:  # among equal weights, ranks rise with position
            chosen[size - 1] = _pop(common)
            total += weights[chosen[size - 1]]
        if not len(known):
            return chosen, budget
        if total > heaviest or (total == heaviest and _precedes(chosen, best, ranks)):
            best, heaviest = chosen.copy(), total
    return best, budget


@kernel(inline=True)
def _pop(bits: np.ndarray) -> int:
    found = -1
    for v in range(len(bits)):
        if found < 0 and bits[v]:
            found = 64 * v + _lowest(bits[v])
            bits[v] &= bits[v] - _ONE
    return found


@kernel(inline=True)
def _drop_light(allowed: np.ndarray, weights: np.ndarray, picks: int, needed: int) -> None:
    """Forbid features that fall short of `needed` even beside the heaviest others."""
    taken = 0
    for v in range(len(allowed) if needed > 0 else 0):
        word = allowed[v]
        while word and taken < picks - 1:
            needed -= weights[64 * v + _lowest(word)]
            word &= word - _ONE
            taken += 1
    low, high = 0, len(weights)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if weights[middle] >= needed else (low, middle)
    for v in range(low >> 6, len(allowed)):
        allowed[v] &= _bit(low) - _ONE if v == low >> 6 else _ZERO


@kernel(inline=True)
def _branch(
    rows: np.ndarray, unserved: np.ndarray, allowed: np.ndarray, picks: int, branches: np.ndarray
) -> bool:
    """Branch on an early unserved row with few allowed features. False if none is unserved."""
    patience = 8 if picks <= 2 else 64 if picks == 3 else 400
    fewest, target = 1 << 30, -1
    for w in range(len(unserved)):
        word = unserved[w]
        while word and patience:
            row, options = 64 * w + _lowest(word), 0
            for v in range(len(allowed)):
                options += _count(rows[row, v] & allowed[v])
            if options < fewest:
                fewest, target = options, row
            word &= word - _ONE
            patience -= 1
        if not patience:
            break
    for v in range(len(allowed)):
        branches[v] = rows[target, v] & allowed[v]
    return target >= 0


@kernel()
def _precedes(one: np.ndarray, other: np.ndarray, ranks: np.ndarray) -> bool:
    """Whether the lowest rank that the two sets do not share belongs to `one`."""
    side = np.zeros(len(ranks), np.int64)
    for i in range(len(one)):
        side[ranks[one[i]]] += 1
        side[ranks[other[i]]] -= 1
    for value in side:
        if value:
            return bool(value > 0)
    return False
