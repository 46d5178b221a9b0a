"""Which edges change steadily with stage? A contrast of their weights, against shuffled labels."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

from adniflow.coexpression.edges import ALPHA
from adniflow.coexpression.fused import fit_fused, upper
from adniflow.coexpression.stages import Stages
from adniflow.stats.draws import Draws
from adniflow.stats.multiplicity import TIE, benjamini_hochberg, permutation_p

Array = NDArray[np.float64]


def contrast(sizes: NDArray[np.int_]) -> Array:
    """Return weights that turn the stages' Fisher-transformed correlations into a trend's z."""
    information, position = sizes - 3.0, np.arange(len(sizes))
    weights = information * (position - np.average(position, weights=information))
    return weights / np.sqrt((weights**2 / information).sum())


def detectable_change(sizes: NDArray[np.int_], genes: int) -> float:
    """Return the partial correlation to which one edge must grow evenly, from 0 in the first
    stage, to be found four times in five at Bonferroni's level (normal approximation)."""
    needed = special.ndtri(0.8) - special.ndtri(ALPHA / (genes * (genes - 1)))
    return float(np.tanh(needed / (contrast(sizes) @ np.linspace(0, 1, len(sizes)))))


@dataclass(frozen=True)
class TrendTest:
    """`fused` takes the weights from a fused fit, redone for every shuffle. `residual` fits one
    network to everyone, and correlates within each stage what it leaves of the genes."""

    stages: Stages
    method: str

    @cached_property
    def _penalty(self) -> float:
        """Not chosen by looking at the stages, which would set the observed fit apart."""
        return 0.5 * float(np.sqrt(np.log(len(self.stages.genes)) / self.stages.sizes.sum()))

    @cached_property
    def _data(self) -> Stages:
        """What is shuffled. It is scaled, so that a change of variance is not a change of edges."""
        alike = replace(self.stages, scaled=True, weights=np.ones(len(self.stages.names)))
        data = alike.with_values(alike.values)
        if self.method == "fused":
            return data
        pooled = np.average(data.covariances, axis=0, weights=data.sizes)
        precision = fit_fused(pooled[None], self._penalty, 0).precision[0]
        return data.with_values(values @ precision for values in data.values)

    def _weights(self, data: Stages) -> Array:
        if self.method == "fused":
            return data.fit(self._penalty, self._penalty).partial_correlations
        return upper(data.covariances)

    def _z(self, data: Stages) -> Array:
        weights = np.clip(self._weights(data), -1 + 1e-12, 1 - 1e-12)
        return contrast(data.sizes) @ np.arctanh(weights)

    @cached_property
    def z(self) -> Array:
        """Each pair's statistic; positive if its partial correlation rises."""
        return self._z(self._data)

    def null(self, draws: Draws) -> dict[str, np.ndarray]:
        """Count, for each pair, the null |z| of any pair that reach its own, and the shuffles
        whose largest does. Counts of several shards add up."""
        observed = np.abs(self.z) - TIE
        pooled, largest = np.zeros((2, len(observed)), dtype=np.int64)
        for rng in draws:
            null = np.sort(np.abs(self._z(self._data.with_labels_shuffled(rng))))
            reaching = len(null) - np.searchsorted(null, observed)
            pooled += reaching
            largest += reaching > 0
        return {"pooled": pooled, "largest": largest, "draws": np.array(len(draws))}

    def table(self, shards: Iterable[Mapping[str, np.ndarray]]) -> pd.DataFrame:
        """Return every pair with its p-values, the strongest first."""
        shards = list(shards)
        pooled, largest, draws = (
            sum(shard[name] for shard in shards) for name in ("pooled", "largest", "draws")
        )
        # The observed data count as one more shuffle, so each null holds the statistic itself.
        own = len(self.z) - np.searchsorted(np.sort(np.abs(self.z)), np.abs(self.z) - TIE)
        p = (pooled + own) / ((draws + 1) * len(self.z))
        table = pd.DataFrame({**self.stages.pairs(), "z": self.z, "p": p})
        table = table.assign(q=benjamini_hochberg(p), p_fwer=permutation_p(largest, int(draws)))
        return table.sort_values("z", key=np.abs, ascending=False, kind="stable", ignore_index=True)


def edge_trends(
    stages: Stages, permutations: int = 1000, *, method: str = "fused", seed: int = 1
) -> pd.DataFrame:
    """Test every pair of genes for a steady change along the stages, as the workflow does."""
    test = TrendTest(stages, method)
    return test.table([test.null(Draws(seed, "stage labels", range(permutations)))])
