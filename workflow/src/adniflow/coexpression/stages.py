"""Expression by stage, adjusted for covariates and ready to fit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from adniflow.coexpression.fused import FusedFit, fit_fused
from adniflow.stats.design import design_matrix, residuals
from adniflow.tables.tidy import Cohort


@dataclass(frozen=True)
class Stages:
    """Per stage, a matrix of people x genes that is centred and perhaps scaled."""

    names: list[str]
    genes: pd.Index
    values: list[NDArray[np.float64]]
    weights: NDArray[np.float64]

    @property
    def sizes(self) -> NDArray[np.int_]:
        return np.array([len(values) for values in self.values])

    def fit(self, l1: float, l2: float) -> FusedFit:
        covariances = np.array([values.T @ values / len(values) for values in self.values])
        return fit_fused(covariances, l1, l2, self.weights)

    def with_genes_shuffled(self, rng: np.random.Generator) -> "Stages":
        """Shuffle each gene on its own within each stage, which makes all genes independent."""
        return replace(self, values=[rng.permuted(values, axis=0) for values in self.values])


def split_stages(
    expression: pd.DataFrame,
    stage: pd.Series,
    order: Sequence[object],
    covariates: pd.DataFrame | None = None,
    scale: str = "correlation",
    weights: str = "equal",
) -> Stages:
    """Regress the covariates out of every gene over all people, then split by stage."""
    design = design_matrix(expression[[]] if covariates is None else covariates)
    adjusted = residuals(expression.to_numpy(float), design)
    names = [str(name) for name in order]
    values = [adjusted[(stage.astype(str) == name).to_numpy()] for name in names]
    values = [part - part.mean(axis=0) for part in values]
    if scale == "correlation":
        values = [part / part.std(axis=0) for part in values]
    sizes = np.array([len(part) for part in values])
    by_stage = sizes / sizes.mean() if weights == "sample_size" else np.ones(len(names))
    return Stages(names, expression.columns, values, by_stage)


def stages_of(cohort: Cohort, settings: Mapping[str, Any]) -> Stages:
    """Split a tidy cohort as the config says."""
    options = settings["stages"], cohort.covariates, settings["scale"], settings["weights"]
    return split_stages(cohort.features, cohort.people["stage"], *options)
