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
_ETA, _RESIDUAL, _WEIGHT, _PRESENT, _SIGN, _NULL_RESIDUAL, _NULL_WEIGHT = range(7)
_GRADIENT, _HESSIAN, _STEP, _INVERSE, _NULL_GRADIENT, _NULL_HESSIAN = range(6)


@kernel(reorder=True)
def likelihood_ratios(
    outcome: np.ndarray, design: np.ndarray, added: np.ndarray, shuffles: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, tuple[float, float, float, float]]:
    """Test `added` (columns x people, NaN for gaps) over `design`, under each row of `shuffles`.

    Returns the deviance differences, their Bartlett factors and whether the fits converged.
    Gaps move with their values, and both models use the people who then have one.

    Of the last shuffle it also returns the last column's coefficient and standard error, Rao's
    score statistic, and the smallest weight p (1 - p) of any person.
    """
    (small, n), extra = design.shape, len(added)
    large, padded = small + extra, -(-n // _LANES) * _LANES
    known, pairs = small * (small + 1) // 2, large * (large + 1) // 2
    columns, products = _aligned(large + 3, padded), _aligned(pairs + 3, padded)
    people, terms = _aligned(7, padded), np.zeros((6, pairs + 3))
    null, beta = np.zeros(large + 3), np.zeros(large + 3)
    has_gaps = False
    for i in range(n):
        people[_SIGN, i], people[_PRESENT, i] = 2 * outcome[i] - 1, 1.0
        has_gaps |= np.isnan(added[0, i])
        for j in range(small):
            columns[j, i] = design[j, i]
    _multiply(columns, 0, small, products)
    null_deviance, null_leverage, null_converged = _fit_null(
        columns, products, small, null, people, terms
    )

    raw, factor = np.empty(len(shuffles)), np.empty(len(shuffles))
    converged, rao = np.empty(len(shuffles), np.bool_), 0.0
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
            null_deviance, null_leverage, null_converged = _fit_null(
                columns, products, small, beta, people, terms
            )
        _multiply(columns, small, large, products)
        # The first step starts at the null fit, so only the added columns bring new sums.
        for j in range(known):
            terms[_GRADIENT, j] = terms[_NULL_GRADIENT, j]
            terms[_HESSIAN, j] = terms[_NULL_HESSIAN, j]
        _dots(columns, small, large, people, _NULL_RESIDUAL, terms, _GRADIENT)
        _dots(products, known, pairs, people, _NULL_WEIGHT, terms, _HESSIAN)
        rao = _newton_step(terms, large)
        for j in range(large):
            beta[j] += terms[_STEP, j]
        deviance, leverage, done = _fit(
            columns, products, large, beta, people, terms, null_deviance
        )
        raw[b] = max(null_deviance - deviance, 0.0)
        # Separated fits have arbitrary leverages, which must not turn the statistic's sign.
        factor[b] = max(1 + (leverage - null_leverage) / (2 * extra), 0.5)
        converged[b] = done and null_converged
    smallest = 1.0
    for i in range(n):
        if people[_PRESENT, i]:
            smallest = min(smallest, people[_WEIGHT, i])
    coefficient = beta[large - 1] + terms[_STEP, large - 1]
    return raw, factor, converged, (coefficient, np.sqrt(terms[_INVERSE, pairs - 1]), rao, smallest)


@kernel()
def _aligned(rows: int, width: int) -> np.ndarray:
    """Zeros that start on a cache line; vectors that straddle two take nearly twice as long."""
    spare = np.zeros(rows * width + 8)
    skip = (8 - np.int64(spare.ctypes.data) // 8 % 8) % 8
    return spare[skip : skip + rows * width].reshape(rows, width)


@kernel(reorder=True)
def _fit_null(
    columns: np.ndarray,
    products: np.ndarray,
    size: int,
    beta: np.ndarray,
    people: np.ndarray,
    terms: np.ndarray,
) -> tuple[float, float, bool]:
    """Like `_fit`, and keep the residuals, weights, gradient and Hessian."""
    result = _fit(columns, products, size, beta, people, terms, np.inf)
    for i in range(people.shape[1]):
        people[_NULL_RESIDUAL, i], people[_NULL_WEIGHT, i] = (
            people[_RESIDUAL, i],
            people[_WEIGHT, i],
        )
    _dots(columns, 0, size, people, _RESIDUAL, terms, _NULL_GRADIENT)
    _dots(products, 0, size * (size + 1) // 2, people, _WEIGHT, terms, _NULL_HESSIAN)
    return result


@kernel(reorder=True)
def _fit(
    columns: np.ndarray,
    products: np.ndarray,
    size: int,
    beta: np.ndarray,
    people: np.ndarray,
    terms: np.ndarray,
    previous: float,
) -> tuple[float, float, bool]:
    """Run Newton's method from `beta`, which the last step reached from the deviance `previous`.

    Returns the deviance, the sum of squared leverages and whether it converged.
    """
    pairs = size * (size + 1) // 2
    start, decrement, converged = previous, np.inf, False
    for _ in range(_MOST_STEPS):
        _combine(columns, size, beta, people)
        deviance = _evaluate(people)
        if deviance > previous + 1e-9:  # overshot: take back half of the step
            for j in range(size):
                terms[_STEP, j] *= 0.5
                beta[j] -= terms[_STEP, j]
            continue
        previous = deviance
        _dots(columns, 0, size, people, _RESIDUAL, terms, _GRADIENT)
        _dots(products, 0, pairs, people, _WEIGHT, terms, _HESSIAN)
        decrement = _newton_step(terms, size)
        # What is left to gain reaches the statistic through the leverages, in proportion to it.
        converged = decrement < _CONVERGED or decrement * max(start - deviance, 0.1) ** 2 < 5e-8
        if converged:
            break
        for j in range(size):
            beta[j] += terms[_STEP, j]
    _invert(terms, size)
    _combine(products, pairs, terms[_INVERSE], people)
    leverage = 0.0
    for i in range(people.shape[1]):
        leverage += (people[_ETA, i] * people[_WEIGHT, i]) ** 2
    return previous - decrement, leverage, converged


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
    matrix: np.ndarray,
    start: int,
    stop: int,
    people: np.ndarray,
    source: int,
    terms: np.ndarray,
    target: int,
) -> None:
    for j in range(max(start, 0), stop, 4):  # an index known not to be negative is quicker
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
