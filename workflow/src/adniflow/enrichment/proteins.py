"""The likelihood-ratio statistic of each protein, observed and under shuffles."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from adniflow.enrichment.logistic import likelihood_ratios
from adniflow.enrichment.separation import firth_statistics, is_separated
from adniflow.stats.design import design_matrix, encode, residuals, standardise
from adniflow.tables.tidy import Cohort

MAIN = "main"
# A separated fit ends with weights near 1e-9, so no fit above this one needs the linear program.
_SUSPECT_WEIGHT = 1e-6

Model = tuple[NDArray[np.float64], NDArray[np.float64]]


@dataclass(frozen=True)
class ProteinTest:
    """The main effect of each protein, or its interaction with the covariate named `test`.

    The paper shuffles the tested column itself. `residual` shuffles what the null model's
    columns leave of it, which keeps the proteins' correlation given them. `curved` adds the
    square of a continuous interacting covariate, whose curve the product would otherwise absorb.
    """

    proteins: pd.DataFrame
    outcome: pd.Series
    covariates: pd.DataFrame
    test: str = MAIN
    residual: bool = False
    curved: bool = False

    def validated(self) -> "ProteinTest":
        return replace(self, residual=True, curved=True)

    @property
    def degrees_of_freedom(self) -> int:
        return 1 if self.test == MAIN else encode(self.covariates[self.test]).shape[1]

    def observed(self) -> pd.DataFrame:
        """Return each protein's deviance difference, Bartlett factor and their ratio."""
        outcome = np.array(self.outcome, dtype=float)
        in_place = np.arange(len(outcome), dtype=np.int32)[None]
        rows = []
        for design, added in self._models():
            (raw,), (factor,), (converged,), (*estimate, rao, weight) = likelihood_ratios(
                outcome, design.T.copy(), added.T.copy(), in_place
            )
            separated = weight < _SUSPECT_WEIGHT and is_separated(
                outcome, np.hstack([design, added])
            )
            if separated or added.shape[1] > 1 or not estimate[1]:
                estimate = [np.nan, np.nan]
            rows.append((raw / factor, raw, factor, *estimate, rao, separated, converged))
        names = ["statistic", "deviance", "bartlett", "coefficient", "se", "rao"]
        table = pd.DataFrame(rows, columns=[*names, "separated", "converged"])
        labels = {"test": self.test, "protein": self.proteins.columns}
        return pd.DataFrame({**labels, "n": self.proteins.count().to_numpy()}).join(table)

    def firth(self) -> pd.DataFrame:
        """Return Firth's coefficient and penalised likelihood ratio, finite under separation."""
        designs = (np.hstack(model) for model in self._models())
        return firth_statistics(self.outcome.to_numpy(float), designs, self.degrees_of_freedom)

    def shuffled(self, shuffles: NDArray[np.int32]) -> NDArray[np.float64]:
        """Return the statistics (proteins x shuffles)."""
        outcome = np.array(self.outcome, dtype=float)
        statistics = np.empty((self.proteins.shape[1], len(shuffles)))
        for row, (design, added) in zip(statistics, self._models(), strict=True):
            if self.residual:
                seen = ~np.isnan(added[:, 0])
                added[seen] = residuals(added[seen], design[seen])
            raw, factor, *_ = likelihood_ratios(outcome, design.T.copy(), added.T.copy(), shuffles)
            row[:] = raw / factor
        return statistics

    def _models(self) -> Iterator[Model]:
        """Yield each protein's null design and added columns."""
        base = design_matrix(self.covariates)
        modifier = None if self.test == MAIN else encode(self.covariates[self.test])
        if self.curved and modifier is not None and len(np.unique(modifier)) > 2:
            base = np.hstack([base, modifier**2])
        for values in standardise(self.proteins.to_numpy(float)).T[:, :, None]:
            if modifier is None:
                yield base, values.copy()
            else:
                # Gaps move with the product. The main effect stays put, at the mean in its gaps.
                yield np.hstack([base, np.nan_to_num(values)]), values * modifier


def tests_of(cohort: Cohort, names: Iterable[str], standing: str) -> list[ProteinTest]:
    """Return the published or the validated tests of a tidy cohort."""
    parts = cohort.features, cohort.people["outcome"], cohort.covariates
    tests = [ProteinTest(*parts, name) for name in names]
    return [test.validated() for test in tests] if standing == "validated" else tests
