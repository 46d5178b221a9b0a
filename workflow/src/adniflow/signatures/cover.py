"""The feature set problem as a covering problem on bitsets, and a local search for it.

A feature serves a case and a control if it differs between them, and two people of one class if
it agrees. `rows` (rows x words) holds the features that serve each pair, fewest first, and
`demands` how many of them are needed; `columns` (features x words) is the transpose.
"""

import numpy as np

from adniflow.signatures.bits import ONE, ZERO, bit, count, lowest
from adniflow.stats.compiled import kernel

_QUICK_COMPARISONS = 50_000
_QUICK_STEPS = 50  # four times as many shrink the mean cover by under a tenth of a feature


@kernel()
def quick_covers(
    binary: np.ndarray, starts: np.ndarray, labels: np.ndarray, alpha: int, beta: int
) -> np.ndarray:
    """Mark a small cover for each labelling `b`, whose features start at row `starts[b]`."""
    chosen = np.zeros(len(binary), np.bool_)
    for b in range(len(labels)):
        own = binary[starts[b] : starts[b + 1]]
        if len(own):
            rows, demands = requirements(own, labels[b], alpha, beta, np.int64(_QUICK_COMPARISONS))
            columns = transpose(rows, len(own))
            for j in small_cover(rows, demands, columns, np.int64(_QUICK_STEPS), np.int64(1)):
                chosen[starts[b] + j] = True
    return chosen


@kernel()
def requirements(
    binary: np.ndarray, is_case: np.ndarray, alpha: int, beta: int, comparisons: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return rows and their demands, capped at what can be met.

    A row that contains another with no lower demand asks nothing more. Such rows are dropped
    until `comparisons` have been made.
    """
    patterns, cases = _distinct_people(binary, is_case)
    (words, n), features = patterns.shape, len(binary)
    pairs = np.empty((words, n * (n - 1) // 2), np.uint64)
    sizes, wanted = np.zeros(pairs.shape[1], np.uint32), np.zeros(pairs.shape[1], np.uint32)
    for w in range(words):
        full, end = ~ZERO if features >= 64 * (w + 1) else bit(features) - ONE, 0
        for i in range(1, n):
            start, end, word, case = end, end + i, patterns[w, i], cases[i]
            into, serving, want = pairs[w, start:end], sizes[start:end], wanted[start:end]
            for j in range(i):
                into[j] = word ^ patterns[w, j] ^ (full if cases[j] == case else ZERO)
                serving[j] += count(into[j])
                want[j] = min(beta if cases[j] == case else alpha, serving[j])
    # Where a row needs all its features they are in every cover, and may settle other rows.
    forced = np.zeros(words, np.uint64)
    for r in range(len(sizes)):
        if wanted[r] == sizes[r]:
            for w in range(words):
                forced[w] |= pairs[w, r]
    served, places = np.zeros(len(sizes), np.uint32), np.zeros(features + 2, np.int64)
    for w in range(words):
        for r in range(len(sizes)):
            served[r] += count(pairs[w, r] & forced[w])
        places[0] += count(forced[w])
    for r in range(len(sizes)):
        if served[r] < wanted[r]:
            places[sizes[r] + 1] += 1
    for size in range(1, len(places)):
        places[size] += places[size - 1]
    rows, demands = np.zeros((places[-1], words), np.uint64), np.ones(places[-1], np.int64)
    at = 0
    for j in range(features):
        if forced[j >> 6] & bit(j):
            rows[at, j >> 6] = bit(j)
            at += 1
    for r in range(len(sizes)):
        if served[r] < wanted[r]:
            to = places[sizes[r]]
            places[sizes[r]], demands[to] = to + 1, wanted[r]
            for w in range(words):
                rows[to, w] = pairs[w, r]
    left = _drop_implied(rows, demands, at, comparisons)
    return rows[:left], demands[:left]


@kernel()
def _drop_implied(rows: np.ndarray, demands: np.ndarray, start: int, comparisons: int) -> int:
    """Move up the rows that no earlier one from `start` on implies. Returns how many are left."""
    left = len(rows)
    for at in range(start, len(rows)):
        if at >= left or comparisons <= 0:
            break
        comparisons -= left - at
        kept, low, demand = np.uint64(at + 1), rows[at, 0], demands[at]
        for r in range(np.uint64(at + 1), np.uint64(left)):
            lacking = low & ~rows[r, 0]
            rows[kept, 0], demands[kept] = rows[r, 0], demands[r]
            for w in range(1, rows.shape[1]):
                lacking |= rows[at, w] & ~rows[r, w]
                rows[kept, w] = rows[r, w]
            kept += np.uint64((lacking != ZERO) | (demands[r] > demand))
        left = int(np.int64(kept))
    return left


@kernel()
def _distinct_people(binary: np.ndarray, is_case: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return patterns (words x people) and classes. Of people alike in both, one is enough,
    but one such pair is kept: it too has a demand, which every feature serves."""
    features, n = binary.shape
    patterns = np.zeros(((features + 63) // 64, n), np.uint64)
    for j in range(features):
        word, marks = patterns[j >> 6], binary[j]
        for i in range(n):
            word[i] |= bit(j) if marks[i] else ZERO
    cases, kept, twins = np.empty(n, np.bool_), 0, 0
    slots = np.full(4 * n + 1, -1)  # a hash table that forgets on collision
    for i in range(n):
        code = np.uint64(is_case[i])
        for w in range(len(patterns)):
            code = (code + patterns[w, i]) * np.uint64(0x9E3779B97F4A7C15)
        slot = (code >> np.uint64(32)) * np.uint64(len(slots)) >> np.uint64(32)
        same = slots[slot] >= 0 and cases[slots[slot]] == is_case[i]
        for w in range(len(patterns)):
            same = same and patterns[w, slots[slot]] == patterns[w, i]
            patterns[w, kept] = patterns[w, i]
        twins += same
        if not same or twins == 1:
            slots[slot], cases[kept] = kept, is_case[i]
            kept += 1
    distinct = np.empty((len(patterns), kept), np.uint64)
    for w in range(len(patterns)):
        for i in range(kept):
            distinct[w, i] = patterns[w, i]
    return distinct, cases[:kept]


@kernel()
def transpose(rows: np.ndarray, features: int) -> np.ndarray:
    """Return the columns, by swapping ever smaller quarters of 64 x 64 blocks."""
    columns, block = (
        np.zeros((features, (len(rows) + 63) // 64), np.uint64),
        np.zeros(64, np.uint64),
    )
    for v in range(columns.shape[1]):
        for w in range(rows.shape[1]):
            for i in range(64):
                block[i] = rows[64 * v + i, w] if 64 * v + i < len(rows) else ZERO
            half, mask = 32, np.uint64(0xFFFFFFFF)
            while half:
                shift = np.uint64(half)
                for pair in range(32):
                    low = np.uint64(pair + (pair & -half))
                    swapped = (block[low] >> shift ^ block[low + shift]) & mask
                    block[low] ^= swapped << shift
                    block[low + shift] ^= swapped
                half >>= 1
                mask ^= mask << np.uint64(half)
            for i in range(min(64, features - 64 * w)):
                columns[64 * w + i, v] = block[i]
    return columns


@kernel()
def disjoint_demand(rows: np.ndarray, demands: np.ndarray) -> int:
    """A lower bound on a cover's size: the demands of rows that share no feature."""
    used, total, most = np.zeros(rows.shape[1], np.uint64), 0, 0
    for r in range(len(rows)):
        shared, most = 0, max(most, demands[r])
        for w in range(len(used)):
            shared += count(rows[r, w] & used[w])
        if shared < demands[r]:
            total += demands[r] - shared
            for w in range(len(used)):
                used[w] |= rows[r, w]
    return max(total, most)


@kernel()
def small_cover(
    rows: np.ndarray, demands: np.ndarray, columns: np.ndarray, steps: int, start: int
) -> np.ndarray:
    """Cover greedily, then swap features while the rows left short gain weight.

    `start`, above 0, seeds the choice of the row to serve next.
    """
    (features, words), bound, levels = columns.shape, disjoint_demand(rows, demands), 1
    for demand in demands:
        levels = max(levels, demand)
    wanted = np.zeros((levels + 2, words), np.uint64)
    for r in range(len(rows)):
        for level in range(demands[r] + 1):
            wanted[level, r >> 6] |= bit(r)
    needs = wanted.copy()
    tight, short = needs[0], needs[1]
    weight, gain = np.ones(len(rows), np.int64), np.zeros(features, np.int64)
    chosen, size, taken = np.zeros(features, np.int64), 0, np.zeros(features, np.bool_)
    while _tally(columns, chosen[:size], wanted, needs):
        most = 0
        for j in range(features):
            served = 0
            for w in range(words):
                served += count(columns[j, w] & short[w])
            if served > most and not taken[j]:
                chosen[size], most = j, served
        taken[chosen[size]] = True
        size += 1

    best, added, random = chosen[:size].copy(), -1, start
    for _ in range(steps):
        covered = not _tally(columns, chosen[:size], wanted, needs)
        if covered:
            best = chosen[:size].copy()
        if len(best) <= bound:
            break
        cheapest, least = 0, np.inf
        for i in range(size):
            loss = 0
            for w in range(words):
                word = columns[chosen[i], w] & tight[w]
                while word and loss < least:
                    loss += weight[64 * w + lowest(word)]
                    word &= word - ONE
            if loss < least and (covered or chosen[i] != added):
                cheapest, least = i, loss
        size -= 1
        removed, chosen[cheapest] = chosen[cheapest], chosen[size]
        taken[removed] = False
        if covered:
            continue

        random = random * 48271 % 2147483647
        countdown, target = random % _tally(columns, chosen[:size], wanted, needs), 0
        gain[:] = 0
        for w in range(words):
            word = short[w]
            while word:
                row = 64 * w + lowest(word)
                word &= word - ONE
                target = row if countdown == 0 else target
                countdown -= 1
                for v in range(rows.shape[1]):
                    serving = rows[row, v]
                    while serving:
                        gain[64 * v + lowest(serving)] += weight[row]
                        serving &= serving - ONE
        added, most = removed, 0
        for j in range(features):
            if gain[j] > most and j != removed and not taken[j] and rows[target, j >> 6] & bit(j):
                added, most = j, gain[j]
        chosen[size], taken[added] = added, True
        size += 1
        for w in range(words):
            word = short[w] & ~columns[added, w] | needs[2, w]
            while word:
                weight[64 * w + lowest(word)] += 1
                word &= word - ONE
    return best


@kernel()
def _tally(columns: np.ndarray, chosen: np.ndarray, wanted: np.ndarray, needs: np.ndarray) -> int:
    """Mark in `needs[d]` the rows that lack `d` or more features. Returns how many lack any."""
    for level in range(len(needs) - 1):
        for w in range(needs.shape[1]):
            needs[level, w] = wanted[level, w]
    for j in chosen:
        for level in range(len(needs) - 1):
            for w in range(needs.shape[1]):
                needs[level, w] = needs[level, w] & ~columns[j, w] | needs[level + 1, w]
    left = 0
    for w in range(needs.shape[1]):
        left += count(needs[1, w])
    return left
