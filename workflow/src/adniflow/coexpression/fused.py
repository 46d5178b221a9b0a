"""The chain-fused graphical lasso, which minimises over positive definite T_1..T_K

sum_k w_k [tr(S_k T_k) - logdet T_k] + l1 sum |T_k,ij| + l2 sum |T_k,ij - T_k+1,ij|,

with both penalties over i != j.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from adniflow.coexpression.dual import blocks, solve_block

MOST_STEPS = 20_000


@dataclass(frozen=True)
class FusedFit:
    """Precision matrices (stages x genes x genes), and the problem that they solve."""

    precision: NDArray[np.float64]
    covariances: NDArray[np.float64]
    weights: NDArray[np.float64]
    l1: float
    l2: float
    dual_value: float

    @cached_property
    def losses(self) -> NDArray[np.float64]:
        """tr(S T) - logdet T of each stage."""
        factors = np.linalg.cholesky(self.precision)
        logdet = 2 * np.log(np.diagonal(factors, axis1=1, axis2=2)).sum(axis=1)
        return (self.covariances * self.precision).sum(axis=(1, 2)) - logdet

    @property
    def objective(self) -> float:
        pairs = upper(self.precision)
        penalty = self.l1 * np.abs(pairs).sum() + self.l2 * np.abs(np.diff(pairs, axis=0)).sum()
        return float(self.weights @ self.losses + 2 * penalty)

    @property
    def fused_df(self) -> int:
        """The free parameters: per pair, the runs of equal non-zero values along the stages."""
        pairs = upper(self.precision)
        return int(((pairs != 0) & (np.diff(pairs, axis=0, prepend=0) != 0)).sum())

    @property
    def gap(self) -> float:
        """A bound on how far the objective is above its minimum."""
        return max(self.objective - self.dual_value, 0.0)

    @cached_property
    def partial_correlations(self) -> NDArray[np.float64]:
        """-T_ij / sqrt(T_ii T_jj) of each pair i < j (stages x pairs)."""
        scale = np.diagonal(self.precision, axis1=1, axis2=2) ** -0.5
        return upper(-self.precision * scale[:, :, None] * scale[:, None, :])


def upper(matrices: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return the entries i < j of each matrix, row by row."""
    return matrices[:, ~np.tri(matrices.shape[1], dtype=bool)]


def fit_fused(
    covariances: NDArray[np.float64],
    l1: float,
    l2: float,
    weights: NDArray[np.float64] | None = None,
    *,
    tolerance: float = 1e-7,
) -> FusedFit:
    """Fit one network per stage. Raises ArithmeticError if the solver does not converge."""
    covariances, l1, l2 = np.array(covariances, dtype=float, order="C"), float(l1), float(l2)
    weights = np.ones(len(covariances)) if weights is None else np.array(weights, dtype=float)
    label = blocks(covariances, weights, l1, l2)
    sizes = np.bincount(label)
    alone = np.flatnonzero(sizes[label] == 1)
    precision = np.zeros_like(covariances)
    precision[:, alone, alone] = 1 / covariances[:, alone, alone]
    dual_value = weights @ (np.log(covariances[:, alone, alone]) + 1).sum(axis=1)
    for block in np.flatnonzero(sizes > 1):
        genes = np.flatnonzero(label == block)
        cells = (slice(None), genes[:, None], genes)
        precision[cells], value, converged = solve_block(
            np.ascontiguousarray(covariances[cells]), weights, l1, l2, tolerance, MOST_STEPS
        )
        if not converged:
            raise ArithmeticError(f"no convergence at l1 = {l1:g}, l2 = {l2:g}; raise l1")
        dual_value += value
    return FusedFit(precision, covariances, weights, l1, l2, float(dual_value))
