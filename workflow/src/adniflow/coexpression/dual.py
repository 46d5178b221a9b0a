"""The chain-fused graphical lasso on one block of genes, by projected gradient on the dual.

The dual maximises sum_k w_k (logdet W_k + p) over W_k = S_k + U_k / w_k, where each pair's
vector of U along the stages is one that the penalty's proximal map sends to zero.
"""

from typing import Any

import numpy as np
from llvmlite import binding
from numba import types
from numba.extending import get_cython_function_address

from adniflow.stats.compiled import kernel


def _lapack(name: str) -> Any:
    # Bound by name, not by address, so that the kernels can be cached.
    address = get_cython_function_address("scipy.linalg.cython_lapack", name)
    binding.add_symbol(f"adniflow_{name}", address)
    return types.ExternalFunction(f"adniflow_{name}", types.void(*[types.uintp] * 5))


_potrf, _potri = _lapack("dpotrf"), _lapack("dpotri")
_MEMORY = 10  # a step must beat the worst of this many earlier values


@kernel(inline=True)
def vanishes(y: np.ndarray, l1: float, l2: float) -> bool:
    """Whether the proximal map of `y` is zero."""
    low = high = 0.0
    zero = True
    for k in range(len(y)):
        bound = l2 if k < len(y) - 1 else 0.0
        low, high = max(low + y[k] - l1, -bound), min(high + y[k] + l1, bound)
        zero &= low <= high
    return zero


@kernel(inline=True)
def proximal(y: np.ndarray, l1: float, l2: float, x: np.ndarray) -> None:
    """Put into `x` the minimiser of |x - y|^2 / 2 + l1 sum |x| + l2 sum |diff x|.

    Pulls a string taut through the tube around the running sum of `y`, then soft-thresholds.
    """
    start, carry, last = 0, 0.0, len(y) - 1
    while start <= last:
        total, low, high, at_low, at_high = carry, -np.inf, np.inf, start, start
        level, stop = 0.0, last
        for k in range(start, last + 1):
            total += y[k]
            bound, per_stage = l2 if k < last else 0.0, 1 / (k - start + 1)
            lower, upper = (total - bound) * per_stage, (total + bound) * per_stage
            if lower > high:
                level, stop, carry = high, at_high, -l2
                break
            if upper < low:
                level, stop, carry = low, at_low, l2
                break
            if lower >= low:
                low, at_low = lower, k
            if upper <= high:
                high, at_high = upper, k
            level = lower
        for k in range(start, stop + 1):
            x[k] = level - min(max(level, -l1), l1)
        start = stop + 1


@kernel()
def blocks(covariances: np.ndarray, weights: np.ndarray, l1: float, l2: float) -> np.ndarray:
    """Label each gene with the lowest gene of its block; blocks are independent problems."""
    stages, genes, _ = covariances.shape
    label, y = np.arange(genes), np.empty(stages)
    for i in range(genes):
        for j in range(i):
            if label[i] != label[j]:
                for k in range(stages):
                    y[k] = weights[k] * covariances[k, i, j]
                if not vanishes(y, l1, l2):
                    low, high = min(label[i], label[j]), max(label[i], label[j])
                    for m in range(i + 1):
                        if label[m] == high:
                            label[m] = low
    return label


@kernel()
def solve_block(
    covariances: np.ndarray,
    weights: np.ndarray,
    l1: float,
    l2: float,
    tolerance: float,
    most_steps: int,
) -> tuple[np.ndarray, float, bool]:
    """Return the precision matrices, the dual value and whether the iteration converged."""
    stages, genes, _ = covariances.shape
    shape = (genes * (genes - 1) // 2, stages)
    dual, trial, primal = np.zeros(shape), np.zeros(shape), np.zeros(shape)
    gradient, previous = np.zeros(shape), np.zeros(shape)
    work, diagonal = np.zeros((stages, genes, genes)), np.empty((stages, genes))
    metric = np.ones(shape[0])

    value = _start(covariances, weights, l1, l2, dual, work)
    history = np.full(_MEMORY, value)
    length, converged = 1.0, False
    for step in range(most_steps if value > -np.inf else 0):
        gradient, previous = previous, gradient
        _invert(work, gradient, diagonal)
        if step % 10 == 0:
            _rescale(diagonal, weights, metric)
        if step:
            length = _spectral_length(dual, trial, gradient, previous, metric, step % 2, length)
        for _ in range(60):
            gain, error = _project(dual, gradient, metric, length, l1, l2, trial, primal)
            converged = error < tolerance * min(1.0, diagonal.max())
            if converged:
                break
            reached = _factor(covariances, weights, trial, work)
            if reached >= history.min() + 1e-4 * gain - 1e-13 * genes * weights.sum():
                value = history[step % _MEMORY] = reached
                break
            length *= 0.3
        else:
            break
        if converged:
            break
        dual, trial = trial, dual

    pair = 0
    for i in range(genes):
        for k in range(stages):
            work[k, i, i] = diagonal[k, i]
            for j in range(i):
                work[k, i, j] = work[k, j, i] = primal[pair + j, k]
        pair += i
    return work, value, converged


@kernel()
def _start(
    covariances: np.ndarray,
    weights: np.ndarray,
    l1: float,
    l2: float,
    dual: np.ndarray,
    work: np.ndarray,
) -> float:
    """Start near the diagonal matrix, backing towards a point that is always valid."""
    stages, genes, _ = covariances.shape
    target, x = np.empty_like(dual), np.empty(stages)
    pair, largest = 0, 1e-300
    for i in range(genes):
        for j in range(i):
            for k in range(stages):
                target[pair, k] = -weights[k] * covariances[k, i, j]
                largest = max(largest, abs(target[pair, k]))
            pair += 1
    safe, value = min(1.0, l1 / largest), -np.inf
    for share in (1.0, 0.5, 0.25, 0.1, 0.0):
        for pair in range(len(dual)):
            proximal(target[pair], l1, l2, x)
            for k in range(stages):
                y = target[pair, k]
                dual[pair, k] = share * (y - x[k]) + (1 - share) * safe * y
        value = _factor(covariances, weights, dual, work)
        if value > -np.inf:
            break
    return value


@kernel()
def _factor(
    covariances: np.ndarray, weights: np.ndarray, dual: np.ndarray, work: np.ndarray
) -> float:
    """Factor each W into `work`. Returns the dual value, -inf unless all are positive definite."""
    stages, genes, _ = covariances.shape
    value = 0.0
    for k in range(stages):
        pair, per_weight = 0, 1 / weights[k]
        for i in range(genes):
            for j in range(i):
                work[k, j, i] = covariances[k, i, j] + dual[pair + j, k] * per_weight
            work[k, i, i] = covariances[k, i, i]
            pair += i
        if not _call(work[k], False):
            return -np.inf
        for i in range(genes):
            value += weights[k] * (2 * np.log(work[k, i, i]) + 1)
    return value


@kernel()
def _invert(work: np.ndarray, gradient: np.ndarray, diagonal: np.ndarray) -> None:
    for k in range(len(work)):
        _call(work[k], True)
        pair = 0
        for i in range(work.shape[1]):
            for j in range(i):
                gradient[pair + j, k] = work[k, j, i]
            diagonal[k, i] = work[k, i, i]
            pair += i


@kernel()
def _call(matrix: np.ndarray, invert: bool) -> bool:
    """Cholesky-factor the upper triangle in place, or invert from that factor."""
    arguments = np.empty(3, np.int32)
    arguments[0], arguments[1], arguments[2] = ord("L"), len(matrix), 0
    triangle = arguments.ctypes.data
    size, status = triangle + np.uintp(4), triangle + np.uintp(8)
    if invert:
        _potri(triangle, size, matrix.ctypes.data, size, status)
    else:
        _potrf(triangle, size, matrix.ctypes.data, size, status)
    return arguments[2] == 0


@kernel()
def _rescale(diagonal: np.ndarray, weights: np.ndarray, metric: np.ndarray) -> None:
    """Estimate each pair's curvature from the diagonals of the precision matrices."""
    stages, genes = diagonal.shape
    size, pair = np.zeros(genes), 0
    for i in range(genes):
        for k in range(stages):
            size[i] += diagonal[k, i] / np.sqrt(weights[k]) / stages
        for j in range(i):
            metric[pair + j] = size[i] * size[j]
        pair += i


@kernel(reorder=True)
def _spectral_length(
    dual: np.ndarray,
    earlier: np.ndarray,
    gradient: np.ndarray,
    previous: np.ndarray,
    metric: np.ndarray,
    long: int,
    length: float,
) -> float:
    """The long or short Barzilai-Borwein step, from the coordinates that moved."""
    moved = turned = cross = 0.0
    for pair in range(len(dual)):
        scale, inverse = metric[pair], 1 / metric[pair]
        for k in range(dual.shape[1]):
            s, d = dual[pair, k] - earlier[pair, k], previous[pair, k] - gradient[pair, k]
            moved += s * s * scale
            turned += d * d * inverse if abs(s) > 1e-15 else 0.0
            cross += s * d
    if cross <= 0 or turned <= 0:
        return length
    return min(max(moved / cross if long else cross / turned, 1e-6), 1e6)


@kernel()
def _project(
    dual: np.ndarray,
    gradient: np.ndarray,
    metric: np.ndarray,
    length: float,
    l1: float,
    l2: float,
    trial: np.ndarray,
    primal: np.ndarray,
) -> tuple[float, float]:
    """Take one step. Returns the predicted gain, and how far the primal is from the gradient."""
    stages = dual.shape[1]
    y, x = np.empty(stages), np.empty(stages)
    gain = error = 0.0
    for pair in range(len(dual)):
        step, per_step = length / metric[pair], metric[pair] / length
        for k in range(stages):
            y[k], x[k] = dual[pair, k] + step * gradient[pair, k], 0.0
        if not vanishes(y, l1, l2):
            proximal(y, l1, l2, x)
        for k in range(stages):
            trial[pair, k], primal[pair, k] = y[k] - x[k], x[k] * per_step
            gain += 2 * gradient[pair, k] * (trial[pair, k] - dual[pair, k])
            error = max(error, abs(primal[pair, k] - gradient[pair, k]))
    return gain, error
