"""Expression by stage, adjusted for covariates and ready to fit."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from adniflow.coexpression.fused import FusedFit, fit_fused
from adniflow.stats.design import design_matrix, residuals
from adniflow.tables.tidy import Cohort


@dataclass(frozen=True)
class Stages:
    """Per stage, a matrix of people x genes that is centred and, if `scaled`, has unit SDs."""

    names: list[str]
    genes: pd.Index
    values: list[NDArray[np.float64]]
    weights: NDArray[np.float64]
    scaled: bool

    @property
    def sizes(self) -> NDArray[np.int_]:
        return np.array([len(values) for values in self.values])

    @cached_property
    def covariances(self) -> NDArray[np.float64]:
        matrices = np.array([values.T @ values / len(values) for values in self.values])
        # A resample of a tiny stage can leave a gene constant; it then has no edges there.
        stage, gene = np.nonzero(np.diagonal(matrices, axis1=1, axis2=2) == 0)
        matrices[stage, gene, gene] = 1
        return matrices

    def fit(self, l1: float, l2: float) -> FusedFit:
        return fit_fused(self.covariances, l1, l2, self.weights)

    def pairs(self, which: NDArray[np.int_] | slice = slice(None)) -> dict[str, pd.Index]:
        """Return the columns that name pairs, which are numbered as by `fused.upper`."""
        first, second = np.triu_indices(len(self.genes), 1)
        return {"gene_a": self.genes[first[which]], "gene_b": self.genes[second[which]]}

    def cells(self, chosen: NDArray[np.bool_]) -> pd.DataFrame:
        """Name the stage and genes of each true entry of a stages x pairs array."""
        stage, pair = np.nonzero(chosen)
        return pd.DataFrame({"stage": np.array(self.names)[stage], **self.pairs(pair)})

    def with_values(self, values: Iterable[NDArray[np.float64]]) -> "Stages":
        """Return these stages with other people, centred and scaled anew."""
        centred = [
            np.where(np.ptp(part, axis=0) > 0, part - part.mean(axis=0), 0) for part in values
        ]
        if self.scaled:
            centred = [part / np.maximum(part.std(axis=0), 1e-300) for part in centred]
        return replace(self, values=centred)

    def with_genes_shuffled(self, rng: np.random.Generator) -> "Stages":
        """Shuffle each gene on its own within each stage, which makes all genes independent."""
        return replace(self, values=[rng.permuted(values, axis=0) for values in self.values])

    def with_labels_shuffled(self, rng: np.random.Generator) -> "Stages":
        """Deal the people out to stages of the same sizes, which leaves no change to find."""
        everyone = np.vstack(self.values)[rng.permutation(self.sizes.sum())]
        return self.with_values(np.split(everyone, np.cumsum(self.sizes)[:-1]))

    def resampled(self, rng: np.random.Generator) -> "Stages":
        """Draw each stage's people with replacement."""
        return self.with_values(
            part[rng.integers(len(part), size=len(part))] for part in self.values
        )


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
    sizes = np.array([len(part) for part in values])
    if sizes.min() < 4 or adjusted.shape[1] < 2:
        found = f"{adjusted.shape[1]} genes and stages of {sizes.tolist()}"
        raise ValueError(f"need 2 genes, and 4 people in each stage; found {found}")
    by_stage = sizes / sizes.mean() if weights == "sample_size" else np.ones(len(names))
    stages = Stages(names, expression.columns, values, by_stage, scale == "correlation")
    return stages.with_values(values)


def adjustment_table(cohort: Cohort) -> pd.DataFrame:
    """Return the share of each gene's variance that the covariates explain."""
    values = cohort.features.to_numpy(float)
    left = residuals(values, design_matrix(cohort.covariates)).var(axis=0) / values.var(axis=0)
    columns = {"gene": cohort.features.columns, "variance_removed": (1 - left).round(10) + 0.0}
    return pd.DataFrame(columns).assign(covariates=";".join(cohort.covariates.columns))


def stages_of(cohort: Cohort, settings: Mapping[str, Any]) -> Stages:
    """Split a tidy cohort as the config says. Without `scale` and `weights`, their defaults."""
    options = {key: settings[key] for key in ("scale", "weights") if key in settings}
    order, stage = settings["stages"], cohort.people["stage"]
    return split_stages(cohort.features, stage, order, cohort.covariates, **options)
