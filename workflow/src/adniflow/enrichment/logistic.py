"""Bartlett-corrected logistic likelihood ratios for many shuffles of one protein.

A design is held as columns x people, beside the products of its columns in the order of a
packed lower triangle. A nested model is then the first rows of both, and gradient, Hessian and
leverages are all products of a matrix with one vector.
"""

import numpy as np

from adniflow.stats.compiled import kernel

_LANES = 32  # people are padded to a multiple, so that vector loops have no slow remainder
_CONVERGED = 1e-9  # Newton decrement
_MOST_STEPS = 100  # a separated fit gains about one digit in two steps
_ETA, _RESIDUAL, _WEIGHT, _PRESENT, _SIGN = range(5)
_GRADIENT, _HESSIAN, _STEP, _INVERSE = range(4)


@kernel(reorder=True)
def likelihood_ratios(
    outcome: np.ndarray, design: np.ndarray, added: np.ndarray, shuffles: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Test `added` (columns x people, NaN for gaps) over `design`, under each row of `shuffles`.

    Returns the deviance differences, their Bartlett factors and whether the fits converged.
    Gaps move with their values, and both models use the people who then have one.
    """
    (small, n), extra = design.shape, len(added)
    large, padded = small + extra, -(-n // _LANES) * _LANES
    pairs = large * (large + 1) // 2
    columns, products = np.zeros((large + 3, padded)), np.zeros((pairs + 3, padded))
    people, terms = np.zeros((5, padded)), np.zeros((4, pairs + 3))
    null, beta = np.zeros(large + 3), np.zeros(large + 3)
    has_gaps = False
    for i in range(n):
        people[_SIGN, i], people[_PRESENT, i] = 2 * outcome[i] - 1, 1.0
        has_gaps |= np.isnan(added[0, i])
        for j in range(small):
            columns[j, i] = design[j, i]
    _multiply(columns, 0, small, products)
    null_deviance, null_leverage, null_converged = _fit(
        columns, products, small, null, people, terms
    )

    raw, factor = np.empty(len(shuffles)), np.empty(len(shuffles))
    converged = np.empty(len(shuffles), np.bool_)
    for b in range(len(shuffles)):
        for j in range(extra):
            for i in range(n):
                columns[small + j, i] = added[j, np.uint32(shuffles[b, i])]
        for j in range(large):
            beta[j] = null[j]
        if has_gaps:
            for i in range(n):
                people[_PRESENT, i] = not np.isnan(columns[small, i])
                if not people[_PRESENT, i]:
                    for j in range(small, large):
                        columns[j, i] = 0.0
            null_deviance, null_leverage, null_converged = _fit(
                columns, products, small, beta, people, terms
            )
        _multiply(columns, small, large, products)
        deviance, leverage, done = _fit(columns, products, large, beta, people, terms)
        raw[b] = max(null_deviance - deviance, 0.0)
        factor[b] = 1 + (leverage - null_leverage) / (2 * extra)
        converged[b] = done and null_converged
    return raw, factor, converged


@kernel(reorder=True)
def _fit(
    columns: np.ndarray,
    products: np.ndarray,
    size: int,
    beta: np.ndarray,
    people: np.ndarray,
    terms: np.ndarray,
) -> tuple[float, float, bool]:
    """Run Newton's method from `beta`. Returns deviance, sum of squared leverages, convergence."""
    pairs = size * (size + 1) // 2
    previous, decrement = np.inf, np.inf
    for _ in range(_MOST_STEPS):
        _combine(columns, size, beta, people)
        deviance = _evaluate(people)
        if deviance > previous + 1e-9:  # overshot: take back half of the step
            for j in range(size):
                terms[_STEP, j] *= 0.5
                beta[j] -= terms[_STEP, j]
            continue
        previous = deviance
        _dots(columns, size, people, _RESIDUAL, terms, _GRADIENT)
        _dots(products, pairs, people, _WEIGHT, terms, _HESSIAN)
        decrement = _newton_step(terms, size)
        if decrement < _CONVERGED:
            break
        for j in range(size):
            beta[j] += terms[_STEP, j]
    _invert(terms, size)
    _combine(products, pairs, terms[_INVERSE], people)
    leverage = 0.0
    for i in range(people.shape[1]):
        leverage += (people[_ETA, i] * people[_WEIGHT, i]) ** 2
    return previous - decrement, leverage, decrement < _CONVERGED


@kernel(reorder=True, inline=True)
def _evaluate(people: np.ndarray) -> float:
    """Fill in residuals and weights from the linear predictor, and return the deviance."""
    total = 0.0
    for start in range(0, people.shape[1], 512):  # 512 factors of at most 2 cannot overflow
        product, wrong_side = 1.0, 0.0
        for i in range(np.uint64(start), np.uint64(min(start + 512, people.shape[1]))):
            margin, present = people[_SIGN, i] * people[_ETA, i], people[_PRESENT, i]
            # exp(-|margin|) as a series raised to the 128th power: unlike exp, this vectorises.
            x = -min(abs(margin), 40.0) / 128
            e = 1 / 24 + x * (1 / 120 + x * (1 / 720 + x / 5040))
            e = (1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * e)))) ** 128 * present
            larger = 1 / (1 + e)
            missed = e * larger if margin > 0 else larger * present
            people[_RESIDUAL, i] = people[_SIGN, i] * missed
            people[_WEIGHT, i] = e * larger * larger
            product *= 1 + e
            wrong_side -= min(margin, 0.0) * present
        total += np.log(product) + wrong_side
    return 2 * total


@kernel(reorder=True, inline=True)
def _multiply(columns: np.ndarray, start: int, stop: int, products: np.ndarray) -> None:
    for j in range(start, stop):
        for k in range(j + 1):
            row = j * (j + 1) // 2 + k
            for i in range(columns.shape[1]):
                products[row, i] = columns[j, i] * columns[k, i]


@kernel(reorder=True, inline=True)
def _dots(
    matrix: np.ndarray, rows: int, people: np.ndarray, source: int, terms: np.ndarray, target: int
) -> None:
    for j in range(0, rows, 4):
        a = b = c = d = 0.0
        for i in range(matrix.shape[1]):
            value = people[source, i]
            a += matrix[j, i] * value
            b += matrix[j + 1, i] * value
            c += matrix[j + 2, i] * value
            d += matrix[j + 3, i] * value
        terms[target, j], terms[target, j + 1] = a, b
        terms[target, j + 2], terms[target, j + 3] = c, d


@kernel(reorder=True, inline=True)
def _combine(matrix: np.ndarray, rows: int, factors: np.ndarray, people: np.ndarray) -> None:
    """Put the weighted sum of the first `rows` rows into the linear predictor."""
    for i in range(matrix.shape[1]):
        people[_ETA, i] = 0.0
    for j in range(0, rows, 4):
        a = factors[j]
        b = factors[j + 1] if j + 1 < rows else 0.0
        c = factors[j + 2] if j + 2 < rows else 0.0
        d = factors[j + 3] if j + 3 < rows else 0.0
        for i in range(matrix.shape[1]):
            people[_ETA, i] += (
                a * matrix[j, i]
                + b * matrix[j + 1, i]
                + c * matrix[j + 2, i]
                + d * matrix[j + 3, i]
            )


@kernel(reorder=True, inline=True)
def _newton_step(terms: np.ndarray, size: int) -> float:
    """Factor the Hessian in place (diagonal inverted), solve for the step, return the decrement.

    A column that the others explain gets a zero pivot, and so drops out of the model.
    """
    decrement = 0.0
    for j in range(size):
        row = j * (j + 1) // 2
        for k in range(j + 1):
            other = k * (k + 1) // 2
            value = whole = terms[_HESSIAN, row + k]
            for m in range(k):
                value -= terms[_HESSIAN, row + m] * terms[_HESSIAN, other + m]
            if k < j:
                terms[_HESSIAN, row + k] = value * terms[_HESSIAN, other + k]
            else:
                terms[_HESSIAN, row + k] = 1 / np.sqrt(value) if value > 1e-12 * whole else 0.0
        value = terms[_GRADIENT, j]
        for m in range(j):
            value -= terms[_HESSIAN, row + m] * terms[_STEP, m]
        terms[_STEP, j] = value * terms[_HESSIAN, row + j]
        decrement += terms[_STEP, j] ** 2
    for j in range(size - 1, -1, -1):
        row = j * (j + 1) // 2
        terms[_STEP, j] *= terms[_HESSIAN, row + j]
        for m in range(j):
            terms[_STEP, m] -= terms[_HESSIAN, row + m] * terms[_STEP, j]
    return decrement


@kernel(reorder=True, inline=True)
def _invert(terms: np.ndarray, size: int) -> None:
    """Turn the factor into the packed inverse Hessian, with off-diagonal entries doubled."""
    for j in range(size):
        row = j * (j + 1) // 2
        for k in range(j):
            value = 0.0
            for m in range(k, j):
                value -= terms[_HESSIAN, row + m] * terms[_HESSIAN, m * (m + 1) // 2 + k]
            terms[_HESSIAN, row + k] = value * terms[_HESSIAN, row + j]
    for j in range(size):
        for k in range(j + 1):
            value = 0.0
            for m in range(j, size):
                row = m * (m + 1) // 2
                value += terms[_HESSIAN, row + j] * terms[_HESSIAN, row + k]
            terms[_INVERSE, j * (j + 1) // 2 + k] = value if j == k else 2 * value
