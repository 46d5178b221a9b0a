"""Lasso paths on many subsamples at once, with glmnet's grid and stopping rules.

Each fit minimises -loglik / n + lambda * sum |b| over columns standardised within its
subsample. All fits take each step of lambda together, so that one matrix product checks every
fit against every gene, and only the few genes that might enter are copied.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from adniflow.stats.compiled import kernel

STEPS = 100
_MOST_SWEEPS = 100_000


class Paths(NamedTuple):
    """The steps that each fit completed."""

    steps: np.ndarray  # by fit
    lambdas: np.ndarray  # fits x steps
    entered: np.ndarray  # fits x places: genes, in order of entry
    coefficients: np.ndarray  # fits x steps x places, per SD


class _Fits(NamedTuple):
    """Where the fits stand: a row for each."""

    sample: np.ndarray
    mean: np.ndarray
    scale: np.ndarray
    screened: np.ndarray
    beta: np.ndarray  # in order of entry
    predictor: np.ndarray  # of the sample's people, from the left
    residual: np.ndarray
    entries: np.ndarray
    penalty: np.ndarray
    explained: np.ndarray
    null_deviance: np.ndarray


def lasso_paths(
    scores: np.ndarray,
    outcome: NDArray[np.float64],
    samples: NDArray[np.bool_],
    most_genes: int,
    *,
    logistic: bool = True,
    nonnegative: bool = False,
    threshold: float = 1e-7,
    steps: int = STEPS,
    multiply: Callable[[np.ndarray], np.ndarray] | None = None,
) -> Paths:
    """Fit `scores` (people x genes) on each row of `samples` (fits x people).

    A path ends before the step at which more than `most_genes` genes have ever been non-zero.
    `multiply` is a faster way to `rows @ scores`, if there is one.
    """
    by_gene, outcome = np.ascontiguousarray(scores.T), np.array(outcome, dtype=float)
    count, places = len(samples), most_genes + 1
    centre = samples @ outcome / np.maximum(samples.sum(axis=1), 1)
    residuals = (samples * (outcome - centre[:, None])).astype(by_gene.dtype)
    means, scales = _moments(by_gene, samples)
    fits = _Fits(
        np.ascontiguousarray(samples), means, scales, screened=np.zeros(means.shape, bool),
        beta=np.zeros((count, places)), predictor=np.zeros(samples.shape),
        residual=np.zeros(samples.shape), entries=np.zeros(count, np.intp),
        penalty=np.zeros(count), explained=np.zeros(count), null_deviance=np.zeros(count),
    )  # fmt: skip
    paths = Paths(
        np.zeros(count, np.intp), np.zeros((count, steps)), np.zeros((count, places), np.intp),
        np.zeros((count, steps, places)),
    )  # fmt: skip
    running = np.flatnonzero([len(np.unique(outcome[sample])) > 1 for sample in samples])
    for fit in running:
        size, mean = samples[fit].sum(), centre[fit]
        fits.predictor[fit] = np.log(mean / (1 - mean)) if logistic else mean
        fits.residual[fit, :size] = outcome[samples[fit]] - mean
        fits.null_deviance[fit] = _deviance(fits.residual[fit, :size], logistic)
    while len(running):
        products = multiply(residuals[running]) if multiply else residuals[running] @ by_gene.T
        running = _advance(
            by_gene, outcome, np.ascontiguousarray(products), running, fits, paths, residuals,
            threshold, logistic, nonnegative,
        )  # fmt: skip
    return paths


def _moments(by_gene: np.ndarray, samples: NDArray[np.bool_]) -> tuple[np.ndarray, np.ndarray]:
    """Return means and 1/SD (fits x genes); the latter is 0 for a constant column."""
    shares = samples / np.maximum(samples.sum(axis=1, keepdims=True), 1)
    means, scales = np.zeros((2, len(samples), len(by_gene)))
    for start in range(0, len(by_gene), 512):
        part = slice(start, start + 512)
        block = by_gene[part].astype(float).T
        means[:, part], square = shares @ block, shares @ np.square(block, out=block)
        variance = square - means[:, part] ** 2
        varies = variance > np.maximum(1e-12 * square, 1e-60)
        scales[:, part][varies] = variance[varies] ** -0.5
    return means, scales


@kernel(reorder=True)
def _advance(
    by_gene: np.ndarray,
    outcome: np.ndarray,
    products: np.ndarray,
    running: np.ndarray,
    fits: _Fits,
    paths: Paths,
    residuals: np.ndarray,
    threshold: float,
    logistic: bool,
    nonnegative: bool,
) -> np.ndarray:
    """Review each running fit, and solve it again on its screen. Returns those that go on."""
    goes_on, most_genes = np.zeros(len(running), np.bool_), paths.entered.shape[1] - 1
    for at, fit in enumerate(running):
        rows = np.flatnonzero(fits.sample[fit]).astype(np.uint32)
        n, count, entered = len(rows), fits.entries[fit], paths.entered[fit]
        if not _review(products[at], n, fit, fits, paths, logistic, nonnegative):
            continue
        genes = np.flatnonzero(fits.screened[fit])
        columns = _gather(by_gene, genes, rows, fits.mean[fit], fits.scale[fit])
        beta, order = np.zeros(len(genes)), np.zeros(len(genes), np.intp)
        for k in range(count):
            order[k] = np.searchsorted(genes, entered[k])
            beta[order[k]] = fits.beta[fit, k]
        residual = fits.residual[fit, :n]
        limit = threshold * fits.null_deviance[fit] / n / (2 if logistic else 1)
        count = _descend(
            columns, outcome[rows], fits.predictor[fit], residual, beta, order, count,
            fits.penalty[fit], limit, most_genes, logistic, nonnegative,
        )  # fmt: skip
        goes_on[at], fits.entries[fit], centre = count <= most_genes, count, residual.mean()
        for k in range(count):
            entered[k], fits.beta[fit, k] = genes[order[k]], beta[order[k]]
        for i in range(n):
            residuals[fit, rows[i]] = residual[i] - centre
    return running[goes_on]


@kernel(reorder=True)
def _review(
    products: np.ndarray, n: int, fit: int, fits: _Fits, paths: Paths, logistic: bool, rising: bool
) -> bool:
    """Accept the step if no gene outside the screen should enter. False ends the path."""
    screened, scale, done = fits.screened[fit], fits.scale[fit], paths.steps[fit]
    gradient = np.empty(len(products))
    for j in range(len(products)):
        gradient[j] = max(products[j], 0 if rising else -products[j]) * scale[j] / n
    penalty, missed = fits.penalty[fit] if done else gradient.max(), 0
    for j in range(len(products)):
        missed += (gradient[j] > penalty) & ~screened[j]
    if not missed:
        paths.steps[fit], paths.lambdas[fit, done] = done + 1, penalty
        for k in range(fits.entries[fit]):
            paths.coefficients[fit, done, k] = fits.beta[fit, k]
        explained = 1 - _deviance(fits.residual[fit, :n], logistic) / fits.null_deviance[fit]
        flat = explained - fits.explained[fit] < 1e-5 * (1 if logistic else explained)
        last = done + 1 == paths.lambdas.shape[1]
        if last or not penalty or (done >= 4 and (flat or explained > 0.999)):
            return False
        ratio = (0.01 if n < len(products) else 1e-4) ** (1 / (STEPS - 1))
        fits.penalty[fit], fits.explained[fit] = penalty * ratio, explained
        penalty *= 2 * ratio - 1  # the strong rule
    for j in range(len(products)):
        screened[j] |= gradient[j] > penalty
    return True


@kernel(reorder=True)
def _deviance(residual: np.ndarray, logistic: bool) -> float:
    total = 0.0
    for miss in residual:
        total += -2 * np.log(max(1 - abs(miss), 1e-15)) if logistic else miss * miss
    return total


@kernel(reorder=True)
def _gather(
    by_gene: np.ndarray, genes: np.ndarray, rows: np.ndarray, mean: np.ndarray, scale: np.ndarray
) -> np.ndarray:
    columns = np.empty((len(genes), len(rows)), by_gene.dtype)
    for j, gene in enumerate(genes):
        centre, factor = mean[gene], scale[gene]
        source, column = by_gene[gene], columns[j]
        for i in range(len(rows)):
            column[i] = (source[rows[i]] - centre) * factor
    return columns


@kernel(reorder=True)
def _descend(
    columns: np.ndarray,
    outcome: np.ndarray,
    predictor: np.ndarray,
    residual: np.ndarray,
    beta: np.ndarray,
    order: np.ndarray,
    count: int,
    penalty: float,
    limit: float,
    most_genes: int,
    logistic: bool,
    nonnegative: bool,
) -> int:
    """Reweighted least squares by coordinate descent. Returns how many genes have entered."""
    size, n = columns.shape
    has_entered, curvature, before = np.zeros(size, np.bool_), np.empty(size), np.empty(size)
    for k in range(count):
        has_entered[order[k]] = True
    weight, working = np.empty(n, columns.dtype), np.empty(n, columns.dtype)
    change = np.zeros(1, columns.dtype)  # holds a scalar in the columns' precision
    sweeps = 0
    while True:
        total_weight, shift = 0.0, 0.0
        for i in range(n):
            miss = abs(residual[i])
            weight[i] = (max(miss * (1 - miss), 1e-9) if logistic else 1.0) / n
            working[i] = residual[i] / n
            total_weight += weight[i]
        for j in range(size):
            curvature[j], before[j] = -1.0, beta[j]
        whole = True  # sweep all screened genes, then the entered ones until they settle
        while True:
            sweeps += 1
            if sweeps > _MOST_SWEEPS:
                raise ArithmeticError("the lasso did not converge")
            largest = 0.0
            for k in range(size if whole else count):
                j = k if whole else order[k]
                slope = change[0] - change[0]
                for i in range(n):
                    slope += columns[j, i] * working[i]
                if beta[j] == 0 and (slope if nonnegative else abs(slope)) <= penalty:
                    continue
                if curvature[j] < 0:
                    square = change[0] - change[0]
                    for i in range(n):
                        square += weight[i] * columns[j, i] * columns[j, i]
                    curvature[j] = square
                pull = slope + curvature[j] * beta[j]
                new = np.sign(pull) * max(abs(pull) - penalty, 0.0) / curvature[j]
                new = max(new, 0.0) if nonnegative else new
                change[0], beta[j] = new - beta[j], new
                moved = change[0]
                for i in range(n):
                    working[i] -= moved * weight[i] * columns[j, i]
                largest = max(largest, curvature[j] * moved * moved)
                if not has_entered[j]:
                    has_entered[j], order[count] = True, j
                    count += 1
                    if count > most_genes:
                        return count
            change[0] = working.sum() / total_weight
            moved = change[0]
            for i in range(n):
                working[i] -= moved * weight[i]
            shift += moved
            settled = max(largest, total_weight * moved * moved) < limit
            if settled and whole:
                break
            whole = settled
        largest = total_weight * shift * shift
        for k in range(count):
            j = order[k]
            step = beta[j] - before[j]
            largest = max(largest, curvature[j] * step * step)
            for i in range(n):
                predictor[i] += step * columns[j, i]
        for i in range(n):
            predictor[i] += shift
            residual[i] = outcome[i] - (
                1 / (1 + np.exp(-predictor[i])) if logistic else predictor[i]
            )
        if largest < limit or not logistic:
            return count
