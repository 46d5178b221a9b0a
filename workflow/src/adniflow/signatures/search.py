"""Branch and bound for set cover, on the bitsets of `cover`. Every row is to be served once."""

import numpy as np

from adniflow.signatures.bits import ONE, ZERO, bit, count, lowest
from adniflow.stats.compiled import kernel


@kernel()
def best_cover(
    rows: np.ndarray,
    columns: np.ndarray,
    size: int,
    weights: np.ndarray,
    ranks: np.ndarray,
    known: np.ndarray,
    budget: int,
) -> tuple[np.ndarray, int, int]:
    """Search the covers of `size` features.

    Returns the best, the nodes left (< 0: cut off) and the number of covers met, which with
    weights of zero is all of them.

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
    common, met = np.zeros(width, np.uint64), 0
    for row in range(len(rows)):
        unserved[0, row >> 6] |= bit(row)
    for j in range(len(columns)):
        allowed[0, j >> 6] |= bit(j)
    best, heaviest = known.copy(), 0
    for j in known:
        heaviest += weights[j]

    depth, fresh = 0, True
    while depth >= 0 and budget >= 0:
        if fresh:
            fresh, picks = False, size - depth
            _drop_light(allowed[depth], weights, picks, heaviest - carried[depth])
            if not _branch(rows, unserved[depth], allowed[depth], picks, branches[depth]):
                return chosen[:depth].copy(), budget, met
        feature = _pop(branches[depth])
        if feature < 0:
            depth -= 1
            continue
        budget -= 1
        allowed[depth, feature >> 6] &= ~bit(feature)  # later siblings must not use it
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
            common[v] = allowed[depth, v] if alive else ZERO
        for w in range(words):
            word = unserved[depth, w] & ~columns[feature, w]
            while word:
                row, any_left = 64 * w + lowest(word), ZERO
                for v in range(width):
                    common[v] &= rows[row, v]
                    any_left |= common[v]
                alive, done = any_left != ZERO, False
                word = word & (word - ONE) if alive else ZERO
            if not (alive or done):
                break
        if done and (depth + 1 < size or not len(known)):
            return chosen[: depth + 1].copy(), budget, met
        if not (alive or done):
            continue
        total = carried[depth + 1]
        met += 1
        if not done:  # among equal weights, ranks rise with position
            chosen[size - 1] = _pop(common)
            for v in range(width):
                met += count(common[v])
            total += weights[chosen[size - 1]]
        if not len(known):
            return chosen, budget, met
        if total > heaviest or (total == heaviest and _precedes(chosen, best, ranks)):
            best, heaviest = chosen.copy(), total
    return best, budget, met


@kernel(inline=True)
def _pop(bits: np.ndarray) -> int:
    found = -1
    for v in range(len(bits)):
        if found < 0 and bits[v]:
            found = 64 * v + lowest(bits[v])
            bits[v] &= bits[v] - ONE
    return found


@kernel(inline=True)
def _drop_light(allowed: np.ndarray, weights: np.ndarray, picks: int, needed: int) -> None:
    """Forbid features that fall short of `needed` even beside the heaviest others."""
    taken = 0
    for v in range(len(allowed) if needed > 0 else 0):
        word = allowed[v]
        while word and taken < picks - 1:
            needed -= weights[64 * v + lowest(word)]
            word &= word - ONE
            taken += 1
    low, high = 0, len(weights)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if weights[middle] >= needed else (low, middle)
    for v in range(low >> 6, len(allowed)):
        allowed[v] &= bit(low) - ONE if v == low >> 6 else ZERO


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
            row, options = 64 * w + lowest(word), 0
            for v in range(len(allowed)):
                options += count(rows[row, v] & allowed[v])
            if options < fewest:
                fewest, target = options, row
            word &= word - ONE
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
