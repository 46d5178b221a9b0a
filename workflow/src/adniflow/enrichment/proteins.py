"""The likelihood-ratio statistic of each protein, observed and under shuffles."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from adniflow.enrichment.logistic import likelihood_ratios
from adniflow.stats.design import design_matrix, encode, residuals, standardise
from adniflow.stats.draws import progress

MAIN = "main"


@dataclass(frozen=True)
class ProteinTest:
    """The main effect of each protein, or its interaction with the covariate named `test`."""

    proteins: pd.DataFrame
    outcome: pd.Series
    covariates: pd.DataFrame
    test: str = MAIN

    @property
    def degrees_of_freedom(self) -> int:
        return 1 if self.test == MAIN else encode(self.covariates[self.test]).shape[1]

    def observed(self) -> pd.DataFrame:
        """Return each protein's deviance difference, Bartlett factor and their ratio."""
        in_place = np.arange(len(self.proteins), dtype=np.int32)[None]
        raw, factor, converged = (
            np.concatenate(part) for part in zip(*self._fits(in_place, False), strict=True)
        )
        return pd.DataFrame(
            {
                "test": self.test,
                "protein": self.proteins.columns,
                "n": self.proteins.count().to_numpy(),
                "statistic": raw / factor,
                "deviance": raw,
                "bartlett": factor,
                "converged": converged,
            }
        )

    def shuffled(self, shuffles: NDArray[np.int32], *, residual: bool) -> NDArray[np.float64]:
        """Return the statistics (proteins x shuffles).

        The paper shuffles the tested column itself. With `residual`, what the null model's
        columns leave of it is shuffled, which keeps the proteins' correlation given them.
        """
        return np.array([raw / factor for raw, factor, _ in self._fits(shuffles, residual)])

    def _fits(
        self, shuffles: NDArray[np.int32], residual: bool
    ) -> Iterator[tuple[np.ndarray, ...]]:
        outcome = np.array(self.outcome, dtype=float)
        base = design_matrix(self.covariates)
        modifier = None if self.test == MAIN else encode(self.covariates[self.test])
        values = standardise(self.proteins.to_numpy(float))
        for j in progress(range(values.shape[1]), f"proteins, {self.test}"):
            design, added = base, values[:, [j]]
            if modifier is not None:
                # Gaps move with the product. The main effect stays put, at the mean in its gaps.
                design, added = np.hstack([base, np.nan_to_num(added)]), added * modifier
            if residual:
                seen = ~np.isnan(added[:, 0])
                added[seen] = residuals(added[seen], design[seen])
            yield likelihood_ratios(outcome, design.T.copy(), added.T.copy(), shuffles)
