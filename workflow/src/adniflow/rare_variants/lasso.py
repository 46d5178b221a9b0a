"""Lasso paths on many subsamples at once, with glmnet's grid and stopping rules.

Each fit minimises -loglik / n + lambda * sum |b| over columns standardised within its
subsample. All fits take each step of lambda together, so that one matrix product checks every
fit against every gene, and only the few genes that might enter are copied.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from adniflow.stats.compiled import kernel

STEPS = 100
_MOST_SWEEPS = 100_000


@dataclass
class Path:
    """One fit: per completed step its lambda, non-zero genes and their coefficients (per SD)."""

    lambdas: list[float] = field(default_factory=list)
    genes: list[NDArray[np.intp]] = field(default_factory=list)
    coefficients: list[NDArray[np.float64]] = field(default_factory=list)


def lasso_paths(
    scores: np.ndarray,
    outcome: NDArray[np.float64],
    samples: NDArray[np.bool_],
    most_genes: int,
    *,
    logistic: bool = True,
    threshold: float = 1e-7,
    steps: int = STEPS,
) -> list[Path]:
    """Fit `scores` (people x genes) on each row of `samples` (fits x people).

    A path ends before the step at which more than `most_genes` genes have ever been non-zero.
    """
    by_gene = np.ascontiguousarray(scores.T)
    means, scales = _moments(by_gene, samples)
    fits = [
        _Fit(np.flatnonzero(sample), outcome, mean, scale, logistic)
        for sample, mean, scale in zip(samples, means, scales, strict=True)
    ]
    running = [fit for fit in fits if fit.null_deviance > 0]
    while running:
        residuals = np.zeros((len(running), len(outcome)), by_gene.dtype)
        for row, fit in zip(residuals, running, strict=True):
            row[fit.rows] = fit.residual - fit.residual.mean()
        running = [
            fit
            for fit, products in zip(running, residuals @ by_gene.T, strict=True)
            if fit.review(products, steps) and fit.solve(by_gene, most_genes, threshold)
        ]
    return [fit.path for fit in fits]


def _moments(by_gene: np.ndarray, samples: NDArray[np.bool_]) -> tuple[np.ndarray, np.ndarray]:
    """Return means and 1/SD (fits x genes); the latter is 0 for a constant column."""
    shares = samples / samples.sum(axis=1, keepdims=True)
    means, scales = np.zeros((2, len(samples), len(by_gene)))
    for start in range(0, len(by_gene), 512):
        part = slice(start, start + 512)
        block = by_gene[part].astype(float).T
        means[:, part], square = shares @ block, shares @ block**2
        variance = square - means[:, part] ** 2
        varies = variance > np.maximum(1e-12 * square, 1e-60)
        scales[:, part][varies] = variance[varies] ** -0.5
    return means, scales


class _Fit:
    """The state of one subsample's path."""

    def __init__(
        self,
        rows: np.ndarray,
        outcome: np.ndarray,
        mean: np.ndarray,
        scale: np.ndarray,
        logistic: bool,
    ) -> None:
        self.rows, self.mean, self.scale, self.logistic = rows, mean, scale, logistic
        self.outcome = np.array(outcome[rows], dtype=float)
        centre = self.outcome.mean()
        self.residual = self.outcome - centre
        start = np.log(centre / (1 - centre)) if logistic and 0 < centre < 1 else centre
        self.predictor = np.full(len(rows), start)
        self.null_deviance = self._deviance() if np.ptp(self.outcome) else 0.0
        self.ratio = (0.01 if len(rows) < len(mean) else 1e-4) ** (1 / (STEPS - 1))
        self.beta = np.zeros(len(mean))
        self.screened = np.zeros(len(mean), dtype=bool)
        self.entered = np.zeros(0, dtype=np.intp)  # in order of entry
        self.penalty, self.explained, self.path = 0.0, 0.0, Path()

    def review(self, products: np.ndarray, steps: int) -> bool:
        """Accept the step if no gene outside the screen should enter. False ends the path."""
        gradient = np.abs(products) * self.scale / len(self.rows)
        if not self.path.lambdas:
            self.penalty = float(gradient.max())
        missed = (gradient > self.penalty) & ~self.screened
        if missed.any():
            self.screened |= missed
            return True
        genes = np.sort(self.entered[self.beta[self.entered] != 0])
        self.path.lambdas.append(self.penalty)
        self.path.genes.append(genes)
        self.path.coefficients.append(self.beta[genes])
        before, self.explained = self.explained, 1 - self._deviance() / self.null_deviance
        flat = self.explained - before < 1e-5 * (1 if self.logistic else self.explained)
        done = len(self.path.lambdas)
        if done == steps or not self.penalty or (done >= 5 and (flat or self.explained > 0.999)):
            return False
        self.screened |= gradient > self.penalty * (2 * self.ratio - 1)
        self.penalty *= self.ratio
        return True

    def solve(self, by_gene: np.ndarray, most_genes: int, threshold: float) -> bool:
        """Solve on the screened genes. False if too many have entered."""
        genes = np.flatnonzero(self.screened)
        columns = _gather(by_gene, genes, self.rows.astype(np.uint32), self.mean, self.scale)
        beta, order = self.beta[genes], np.zeros(len(genes), dtype=np.intp)
        order[: len(self.entered)] = np.searchsorted(genes, self.entered)
        limit = threshold * self.null_deviance / len(self.rows) / (2 if self.logistic else 1)
        count = _descend(
            columns, self.outcome, self.predictor, self.residual, beta, order, len(self.entered),
            self.penalty, limit, most_genes, self.logistic,
        )  # fmt: skip
        self.beta[genes], self.entered = beta, genes[order[:count]]
        return bool(count <= most_genes)

    def _deviance(self) -> float:
        if self.logistic:
            return float(-2 * np.log1p(-np.minimum(np.abs(self.residual), 1 - 1e-15)).sum())
        return float(self.residual @ self.residual)


@kernel(reorder=True)
def _gather(
    by_gene: np.ndarray, genes: np.ndarray, rows: np.ndarray, mean: np.ndarray, scale: np.ndarray
) -> np.ndarray:
    columns = np.empty((len(genes), len(rows)), by_gene.dtype)
    for j, gene in enumerate(genes):
        centre, factor = mean[gene], scale[gene]
        for i in range(len(rows)):
            columns[j, i] = (by_gene[gene, rows[i]] - centre) * factor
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
                if beta[j] == 0 and abs(slope) <= penalty:
                    continue
                if curvature[j] < 0:
                    square = change[0] - change[0]
                    for i in range(n):
                        square += weight[i] * columns[j, i] * columns[j, i]
                    curvature[j] = square
                pull = slope + curvature[j] * beta[j]
                new = np.sign(pull) * max(abs(pull) - penalty, 0.0) / curvature[j]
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
