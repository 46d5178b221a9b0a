"""The model of the outcome on the covariates alone, and outcomes drawn from it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import special

from adniflow.rare_variants.regression import fit_logistic, is_binary


@dataclass(frozen=True)
class NullModel:
    """`basis` is an orthonormal basis of the design, and `predictor` the linear predictor."""

    outcome: NDArray[np.float64]
    basis: NDArray[np.float64]
    predictor: NDArray[np.float64]
    logistic: bool

    @classmethod
    def fit(cls, outcome: NDArray[np.float64], design: NDArray[np.float64]) -> "NullModel":
        vectors, sizes, _ = np.linalg.svd(design, full_matrices=False)
        basis = vectors[:, sizes > 1e-9 * sizes[0]]
        if not is_binary(outcome):
            return cls(outcome, basis, basis @ (outcome @ basis), False)
        beta = fit_logistic(outcome, basis, np.zeros((1, len(outcome)))).coefficients[0, :-1]
        return cls(outcome, basis, np.clip(basis @ beta, -30, 30), True)

    @cached_property
    def mean(self) -> NDArray[np.float64]:
        return special.expit(self.predictor) if self.logistic else self.predictor

    @cached_property
    def residual(self) -> NDArray[np.float64]:
        return self.outcome - self.mean

    @cached_property
    def variance(self) -> NDArray[np.float64]:
        if self.logistic:
            return self.mean * (1 - self.mean)
        n, terms = self.basis.shape
        return np.full(n, max(self.residual @ self.residual / (n - terms), 1e-200))

    @cached_property
    def weighted_basis(self) -> NDArray[np.float64]:
        """An orthonormal basis of the design with each row times the SD of its outcome."""
        return np.linalg.qr(self.basis * np.sqrt(self.variance)[:, None]).Q

    def draw(
        self, generators: Iterable[np.random.Generator], shift: np.ndarray | float = 0.0
    ) -> NDArray[np.float64]:
        """Return an outcome per generator (draws x people), with `shift` added to the predictor.

        The cases are as many as were observed: those with the largest predictor plus logistic
        noise. A continuous outcome is its fit plus shuffled residuals. Without covariates, both
        are plain permutations.
        """
        n, predictor = len(self.outcome), self.predictor + shift
        if not self.logistic:
            return predictor + np.array([rng.permutation(self.residual) for rng in generators])
        # The first person's class sets the noise's sign, so swapped labels give mirrored draws.
        chance = np.array([rng.random(n) for rng in generators]).clip(1e-300)
        liability = predictor + (2 * self.outcome[0] - 1) * np.log(chance / (1 - chance))
        controls = n - int(self.outcome.sum())
        lowest_case = np.partition(liability, controls, axis=1)[:, controls, None]
        return (liability >= lowest_case).astype(float)

    def residuals(self, outcomes: NDArray[np.float64]) -> NDArray[np.float64]:
        """Return what one step of refitting leaves of each row, at the observed length."""
        sd, basis = np.sqrt(self.variance), self.weighted_basis
        left = outcomes - self.mean
        left -= (left @ (basis / sd[:, None])) @ (basis.T * sd)
        length = np.maximum(np.linalg.norm(left, axis=1, keepdims=True), 1e-200)
        return left * (np.linalg.norm(self.residual) / length)
