"""A random forest and boosted stumps, by scikit-learn's algorithms.

On a few hundred people its own spend nearly all their time on setting up each tree, and would
take twice as long as the other eight classifiers together.
"""

import numpy as np

from adniflow.signatures.features import Labels, Values
from adniflow.stats.compiled import kernel

TREES, STUMPS = 25, 10


def forest(known: Values, is_case: Labels, unknown: Values, rng: np.random.Generator) -> Values:
    """Return the share of full-grown Gini trees that call each `unknown` person a case."""
    n = len(known)
    bags = rng.multinomial(n, np.full(n, 1 / n), TREES).astype(float)
    return _forest(*_arranged(known, is_case, unknown), bags, int(rng.integers(1, 2**31 - 1)))


def boosting(known: Values, is_case: Labels, unknown: Values) -> Values:
    """Return AdaBoost's weighted vote, which is above 0 for a case."""
    return _boosting(*_arranged(known, is_case, unknown))


def _arranged(known: Values, is_case: Labels, unknown: Values) -> tuple[np.ndarray, ...]:
    """Features x people with the known first, the order of the known, and their classes."""
    values = np.ascontiguousarray(np.vstack([known, unknown]).T)
    return values, values[:, : len(known)].argsort(axis=1), is_case.astype(float)


@kernel()
def _split(
    values: np.ndarray, order: np.ndarray, is_case: np.ndarray, weights: np.ndarray
) -> tuple[float, float]:
    """Return the purity after the best cut (-1 if there is none), and the cut."""
    total = cases = below = cases_below = 0.0
    for i in range(len(weights)):
        total, cases = total + weights[i], cases + weights[i] * is_case[i]
    best, cut, last = -1.0, 0.0, np.inf
    for i in order:
        if weights[i]:
            if values[i] > last + 1e-7:
                above = max(total - below, 1e-300)
                purity = cases_below**2 / below + (cases - cases_below) ** 2 / above
                if purity > best:
                    best, cut = purity, (last + values[i]) / 2
            below, cases_below = below + weights[i], cases_below + weights[i] * is_case[i]
            last = values[i]
    return best, cut


@kernel()
def _forest(
    values: np.ndarray, order: np.ndarray, is_case: np.ndarray, bags: np.ndarray, random: int
) -> np.ndarray:
    (features, people), n = values.shape, len(is_case)
    votes, weights, deck = np.zeros(people - n), np.zeros(n), np.arange(features)
    for bag in bags:
        node_of, node, nodes = np.zeros(people, np.int64), 0, 1
        while node < nodes:
            total = cases = 0.0
            for i in range(n):
                weights[i] = bag[i] if node_of[i] == node else 0.0
                total, cases = total + weights[i], cases + weights[i] * is_case[i]
            reached = 0
            for i in range(n, people):
                reached += node_of[i] == node
            best, best_cut, feature = -1.0, 0.0, -1
            # A branch that no unknown person reaches need not be grown.
            for drawn in range(features if reached and 0 < cases < total else 0):
                if feature >= 0 and (drawn + 1) ** 2 > features:
                    break
                random = random * 48271 % 2147483647
                pick = drawn + random % (features - drawn)
                j, deck[pick] = deck[pick], deck[drawn]
                deck[drawn] = j
                purity, cut = _split(values[j], order[j], is_case, weights)
                if purity > best:
                    best, best_cut, feature = purity, cut, j
            for i in range(people):
                if node_of[i] == node and feature >= 0:
                    node_of[i] = nodes + (values[feature, i] > best_cut)
                elif node_of[i] == node and i >= n:
                    votes[i - n] += cases / total / len(bags)
            node, nodes = node + 1, nodes + 2 * (feature >= 0)
    return votes


@kernel()
def _boosting(values: np.ndarray, order: np.ndarray, is_case: np.ndarray) -> np.ndarray:
    (features, people), n = values.shape, len(is_case)
    votes, weights = np.zeros(people - n), np.full(n, 1 / n)
    for _ in range(STUMPS):
        best, best_cut, feature = -1.0, np.inf, 0
        for j in range(features):
            purity, cut = _split(values[j], order[j], is_case, weights)
            if purity > best:
                best, best_cut, feature = purity, cut, j
        column, lean, error = values[feature], np.zeros(2), 0.0
        for i in range(n):
            lean[int(column[i] > best_cut)] += weights[i] * (2 * is_case[i] - 1)
        for i in range(n):
            error += weights[i] * ((lean[int(column[i] > best_cut)] > 0) != is_case[i])
        if error >= 0.5:
            break
        say = np.log((1 - error) / error) if error else 1.0
        for i in range(n, people):
            votes[i - n] += say if lean[int(column[i] > best_cut)] > 0 else -say
        if not error:
            break
        for i in range(n):
            wrong = (lean[int(column[i] > best_cut)] > 0) != is_case[i]
            weights[i] /= 2 * (error if wrong else 1 - error)
    return votes
