"""The chain-fused graphical lasso on one block of genes, by projected gradient on the dual.

The dual maximises sum_k w_k (logdet W_k + p) over W_k = S_k + U_k / w_k, where each pair's
vector of U along the stages is one that the penalty's proximal map sends to zero. Arrays over
pairs are stages x pairs, with the pairs i < j row by row, so that loops over pairs vectorise.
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
_CHUNK = 256  # pairs that are projected together, within the fastest cache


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


@kernel()
def proximal(y: np.ndarray, l1: float, l2: float, x: np.ndarray, low: np.ndarray) -> None:
    """Put into each column of `x` the minimiser of |x - y|^2 / 2 + l1 sum |x| + l2 sum |diff x|.

    By dynamic programming, the fused value of a stage is that of the next, clamped between two
    bounds. Soft-thresholding follows. `low` is working space, with one row more than `y`.
    """
    last = len(y) - 1
    _level(y, last, 0.0, l2, x[last], low[last + 1])
    for k in range(last - 1, -1, -1):
        _level(y, k, -l2, l2, low[k], low[last + 1])
        _level(y, k, l2, l2, x[k], low[last + 1])
        for i in range(y.shape[1]):
            x[k, i] = min(max(x[k + 1, i], low[k, i]), x[k, i])
    for k in range(len(y)):
        for i in range(y.shape[1]):
            x[k, i] -= min(max(x[k, i], -l1), l1)


@kernel(inline=True)
def _level(
    y: np.ndarray, stage: int, pull: float, l2: float, level: np.ndarray, total: np.ndarray
) -> None:
    """Find the value of `stage` at which the cost of the stages up to it has the slope `pull`.

    It is the mean of the run that ends there, which the stage before the run moves by l2 at most.
    """
    for i in range(len(total)):
        total[i] = pull
    for k in range(stage + 1):
        for i in range(len(total)):
            total[i] += y[k, i]
    for i in range(len(total)):
        level[i] = total[i] * (1 / (stage + 1))
    for k in range(stage):
        share = 1 / (stage - k)
        for i in range(len(total)):
            total[i] -= y[k, i]
            level[i] = min(max(level[i], (total[i] - l2) * share), (total[i] + l2) * share)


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
    shape = (stages, genes * (genes - 1) // 2)
    dual, trial, primal = np.zeros(shape), np.zeros(shape), np.zeros(shape)
    gradient, previous = np.zeros(shape), np.zeros(shape)
    work, diagonal = np.zeros((stages, genes, genes)), np.empty((stages, genes))
    metric = np.ones(shape[1])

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

    for k in range(stages):
        pair = 0
        for i in range(genes):
            work[k, i, i] = diagonal[k, i]
            for j in range(i + 1, genes):
                work[k, i, j] = work[k, j, i] = primal[k, pair]
                pair += 1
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
    target, largest = np.empty_like(dual), 1e-300
    for k in range(stages):
        pair = 0
        for i in range(genes):
            for j in range(i + 1, genes):
                target[k, pair] = -weights[k] * covariances[k, i, j]
                largest = max(largest, abs(target[k, pair]))
                pair += 1
    x = np.empty_like(dual)
    proximal(target, l1, l2, x, np.empty((stages + 1, dual.shape[1])))
    safe, value = min(1.0, l1 / largest), -np.inf
    for share in (1.0, 0.5, 0.25, 0.1, 0.0):
        for k in range(stages):
            for pair in range(dual.shape[1]):
                y = target[k, pair]
                dual[k, pair] = share * (y - x[k, pair]) + (1 - share) * safe * y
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
        pair, per_weight = np.uint64(0), 1 / weights[k]
        for i in range(genes):
            first, count = np.uint64(i + 1), np.uint64(genes - i - 1)
            for j in range(count):
                work[k, i, first + j] = (
                    covariances[k, i, first + j] + dual[k, pair + j] * per_weight
                )
            work[k, i, i] = covariances[k, i, i]
            pair += count
        if not _call(work[k], False):
            return -np.inf
        for i in range(genes):
            value += weights[k] * (2 * np.log(work[k, i, i]) + 1)
    return value


@kernel()
def _invert(work: np.ndarray, gradient: np.ndarray, diagonal: np.ndarray) -> None:
    for k in range(len(work)):
        _call(work[k], True)
        pair = np.uint64(0)
        for i in range(work.shape[1]):
            first, count = np.uint64(i + 1), np.uint64(work.shape[1] - i - 1)
            for j in range(count):
                gradient[k, pair + j] = work[k, i, first + j]
            diagonal[k, i] = work[k, i, i]
            pair += count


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
    for i in range(genes):
        for j in range(i + 1, genes):
            metric[pair] = size[i] * size[j]
            pair += 1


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
    for k in range(len(dual)):
        for pair in range(len(metric)):
            s, d = dual[k, pair] - earlier[k, pair], previous[k, pair] - gradient[k, pair]
            moved += s * s * metric[pair]
            turned += d * d / metric[pair] * (abs(s) > 1e-15)
            cross += s * d
    if cross <= 0 or turned <= 0:
        return length
    return min(max(moved / cross if long else cross / turned, 1e-6), 1e6)


@kernel(reorder=True)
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
    stages, width = len(dual), min(_CHUNK, len(metric))
    y, x, spare = (
        np.zeros((stages, width)),
        np.empty((stages, width)),
        np.empty((stages + 1, width)),
    )
    gain, errors = 0.0, np.zeros(width)
    for first in range(0, len(metric), width):
        start, count = np.uint64(first), np.uint64(min(width, len(metric) - first))
        for k in range(stages):
            for i in range(count):
                y[k, i] = dual[k, start + i] + length / metric[start + i] * gradient[k, start + i]
        proximal(y, l1, l2, x, spare)
        for k in range(stages):
            for i in range(count):
                pair = start + i
                trial[k, pair] = y[k, i] - x[k, i]
                gain += 2 * gradient[k, pair] * (y[k, i] - x[k, i] - dual[k, pair])
            for i in range(count):
                pair = start + i
                primal[k, pair] = x[k, i] * (metric[pair] / length)
                errors[i] = max(errors[i], abs(primal[k, pair] - gradient[k, pair]))
    return gain, errors.max()
