"""Lasso paths on many subsamples at once, with glmnet's grid and stopping rules.

Each fit minimises -loglik / n + lambda * sum |b| over columns standardised within its
subsample. One matrix product checks every fit against every gene and serves for several steps
of lambda, and only the few genes that might enter are copied.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from adniflow.stats.compiled import kernel

STEPS = 100
_MOST_SWEEPS = 100_000
_MOST_CHECKED = 2**19  # scores; reading more in a step costs as much as the product


class Paths(NamedTuple):
    """The steps that each fit completed."""

    steps: np.ndarray  # by fit
    lambdas: np.ndarray  # fits x steps
    entered: np.ndarray  # fits x places: genes, in order of entry
    coefficients: np.ndarray  # fits x steps x places, per SD


class _Rules(NamedTuple):
    most_genes: int
    threshold: float
    logistic: bool
    nonnegative: bool


class _Fits(NamedTuple):
    """Where the fits stand: a row for each."""

    sample: np.ndarray
    mean: np.ndarray
    scale: np.ndarray
    screen: np.ndarray  # genes that might enter, of which there are `screened`
    screened: np.ndarray
    beta: np.ndarray  # by place in the screen
    order: np.ndarray  # places in order of entry, of which there are `entries`
    entries: np.ndarray
    predictor: np.ndarray  # of the sample's people, from the left
    residual: np.ndarray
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
        np.ascontiguousarray(samples), means, scales, screen=np.zeros(means.shape, np.intp),
        screened=np.zeros(count, np.intp), beta=np.zeros(means.shape),
        order=np.zeros((count, places), np.intp), entries=np.zeros(count, np.intp),
        predictor=np.zeros(samples.shape), residual=np.zeros(samples.shape),
        penalty=np.zeros(count), explained=np.zeros(count), null_deviance=np.zeros(count),
    )  # fmt: skip
    paths = Paths(
        np.zeros(count, np.intp), np.zeros((count, steps)), np.zeros((count, places), np.intp),
        np.zeros((count, steps, places)),
    )  # fmt: skip
    running = [fit for fit, sample in enumerate(samples) if len(np.unique(outcome[sample])) > 1]
    for fit in running:
        size, mean = samples[fit].sum(), centre[fit]
        fits.predictor[fit] = np.log(mean / (1 - mean)) if logistic else mean
        fits.residual[fit, :size] = outcome[samples[fit]] - mean
        fits.null_deviance[fit] = _deviance(fits.residual[fit, :size], logistic)
    rules = _Rules(most_genes, threshold, logistic, nonnegative)
    while running:
        products = multiply(residuals[running]) if multiply else residuals[running] @ by_gene.T
        running = [
            fit
            for fit, row in zip(running, np.ascontiguousarray(products), strict=True)
            if _advance(by_gene, outcome, row, residuals[fit], fit, fits, paths, rules)
        ]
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
    residual_row: np.ndarray,
    fit: int,
    fits: _Fits,
    paths: Paths,
    rules: _Rules,
) -> bool:
    """Take steps for as long as `products` vouch for most genes. False ends the path.

    If the residual has become a * (the one multiplied) + e, no gene's gradient exceeds
    a * (its old one) + rms(e). Only genes that this bound leaves in doubt are computed anew.
    """
    rows, scale = np.flatnonzero(fits.sample[fit]).astype(np.uint32), fits.scale[fit]
    n, genes, screen, residual = len(rows), len(by_gene), fits.screen[fit], fits.residual[fit]
    labels, old_residual, residual = outcome[rows], residual_row[rows], residual[:n]
    ratio = (0.01 if n < genes else 1e-4) ** (1 / (STEPS - 1))
    old, doubtful = np.empty(genes, np.float32), np.arange(genes)
    gradient, count = np.empty(genes), genes
    for j in range(genes):
        gradient[j] = max(products[j], 0 if rules.nonnegative else -products[j]) * scale[j] / n
        old[j] = gradient[j]
    for k in range(fits.screened[fit]):
        gradient[screen[k]] = old[screen[k]] = -1
    columns, gathered = np.empty((0, n), by_gene.dtype), 0
    while _review(doubtful[:count], gradient[:count], residual, ratio, fit, fits, paths, rules):
        size = fits.screened[fit]
        if size > len(columns):
            columns, gathered = np.empty((size + 100, n), by_gene.dtype), 0
        for k in range(gathered, size):
            gene, source, column = screen[k], by_gene[screen[k]], columns[k]
            centre, factor, old[gene] = fits.mean[fit, gene], scale[gene], -1
            for i in range(n):
                column[i] = (source[rows[i]] - centre) * factor
        gathered, limit = size, rules.threshold * fits.null_deviance[fit] / n
        fits.entries[fit] = _descend(
            columns[:size], np.argsort(screen[:size]), labels, fits.predictor[fit], residual,
            fits.beta[fit], fits.order[fit], fits.entries[fit], fits.penalty[fit],
            limit / (2 if rules.logistic else 1), rules,
        )  # fmt: skip
        if fits.entries[fit] > rules.most_genes:
            return False
        centre, along, length, left = residual.mean(), 0.0, 1e-300, 0.0
        for i in range(n):
            residual_row[rows[i]] = residual[i] - centre
            along, length = along + residual[i] * old_residual[i], length + old_residual[i] ** 2
        along = max(along / length, 1e-9)
        for i in range(n):
            left += (residual[i] - centre - along * old_residual[i]) ** 2
        floor, count = (fits.penalty[fit] * (2 * ratio - 1) - np.sqrt(left / n)) / along, 0
        for j in range(genes):
            doubtful[count] = j
            count += old[j] > floor
        if floor < 0 or count > min(genes / 12, _MOST_CHECKED / len(outcome)):
            return True
        for k in range(count):
            source, product = by_gene[doubtful[k]], residual_row[0] - residual_row[0]
            for i in range(len(source)):
                product += source[i] * residual_row[i]
            gradient[k] = (
                max(product, 0 if rules.nonnegative else -product) * scale[doubtful[k]] / n
            )
    return False


@kernel(reorder=True)
def _review(
    genes: np.ndarray,
    gradient: np.ndarray,
    residual: np.ndarray,
    ratio: float,
    fit: int,
    fits: _Fits,
    paths: Paths,
    rules: _Rules,
) -> bool:
    """Accept the step unless one of `genes` should have entered, and widen the screen."""
    done = paths.steps[fit]
    bar = fits.penalty[fit] if done else gradient.max()
    if not np.any(gradient > bar):
        paths.steps[fit], paths.lambdas[fit, done] = done + 1, bar
        for k in range(fits.entries[fit]):
            paths.entered[fit, k] = fits.screen[fit, fits.order[fit, k]]
            paths.coefficients[fit, done, k] = fits.beta[fit, fits.order[fit, k]]
        explained = 1 - _deviance(residual, rules.logistic) / fits.null_deviance[fit]
        flat = explained - fits.explained[fit] < 1e-5 * (1 if rules.logistic else explained)
        last = done + 1 == paths.lambdas.shape[1]
        if last or not bar or (done >= 4 and (flat or explained > 0.999)):
            return False
        fits.penalty[fit], fits.explained[fit] = bar * ratio, explained
        bar *= 2 * ratio - 1  # the strong rule
    for k in range(len(genes)):
        if gradient[k] > bar:
            fits.screen[fit, fits.screened[fit]] = genes[k]
            fits.screened[fit] += 1
    return True


@kernel(reorder=True)
def _deviance(residual: np.ndarray, logistic: bool) -> float:
    total = 0.0
    for miss in residual:
        total += -2 * np.log(max(1 - abs(miss), 1e-15)) if logistic else miss * miss
    return total


@kernel(reorder=True)
def _descend(
    columns: np.ndarray,
    sweep: np.ndarray,
    outcome: np.ndarray,
    predictor: np.ndarray,
    residual: np.ndarray,
    beta: np.ndarray,
    order: np.ndarray,
    count: int,
    penalty: float,
    limit: float,
    rules: _Rules,
) -> int:
    """Reweighted least squares by coordinate descent. Returns how many genes have entered."""
    (size, n), logistic, nonnegative = columns.shape, rules.logistic, rules.nonnegative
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
                j = sweep[k] if whole else order[k]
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
                    if count > rules.most_genes:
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
