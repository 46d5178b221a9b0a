"""The paper's reading of the stages' networks: what rises or falls throughout."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from adniflow.coexpression.centrality import MEASURES, centralities, global_clustering
from adniflow.coexpression.stages import Stages

EDGE_STEP, GENE_STEP = 0.01, 1e-9


@dataclass(frozen=True)
class Changes:
    """Summaries of `weights`, the signed partial correlations (stages x pairs)."""

    stages: Stages
    weights: NDArray[np.float64]

    @cached_property
    def ends(self) -> NDArray[np.int_]:
        """The two genes of every pair (2 x pairs)."""
        return np.array(np.triu_indices(len(self.stages.genes), 1))

    @cached_property
    def _networks(self) -> NDArray[np.float64]:
        genes, (first, second) = len(self.stages.genes), self.ends
        networks = np.zeros((len(self.weights), genes, genes))
        networks[:, first, second] = networks[:, second, first] = np.abs(self.weights)
        return networks

    def centrality_table(self) -> pd.DataFrame:
        return pd.concat(
            pd.DataFrame({"stage": stage, "gene": self.stages.genes, **centralities(network)})
            for stage, network in zip(self.stages.names, self._networks, strict=True)
        )

    @cached_property
    def centrality(self) -> NDArray[np.float64]:
        """Stages x `MEASURES` x genes."""
        by_stage = map(centralities, self._networks)
        return np.array([[values[name] for name in MEASURES] for values in by_stage])

    @cached_property
    def clustering(self) -> NDArray[np.float64]:
        return np.array([global_clustering(network) for network in self._networks])

    @cached_property
    def directions(self) -> NDArray[np.int_]:
        """1 where a centrality rises at every step, -1 where it falls (`MEASURES` x genes)."""
        steps = np.diff(self.centrality, axis=0)
        return (steps > GENE_STEP).all(axis=0).astype(int) - (steps < -GENE_STEP).all(axis=0)

    @cached_property
    def clusters(self) -> dict[str, NDArray[np.int_]]:
        """The monotone pairs by pattern, such as "0++": a rise, a fall or neither at each step."""
        steps = np.diff(self.weights, axis=0)
        rises, falls = steps > EDGE_STEP, steps < -EDGE_STEP
        pairs = np.flatnonzero(rises.any(axis=0) != falls.any(axis=0))
        codes = np.array(list("0+-"))[(rises + 2 * falls)[:, pairs].T]
        patterns = np.ascontiguousarray(codes).view(f"U{len(steps)}").ravel()
        return {str(pattern): pairs[patterns == pattern] for pattern in np.unique(patterns)}

    def merged(self, *, early: bool) -> NDArray[np.int_]:
        """Return every monotone pair, or the module of those that change at the first step."""
        chosen = [pairs for name, pairs in self.clusters.items() if not early or name[0] != "0"]
        return np.concatenate([np.empty(0, int), *chosen])

    def degrees(self, pairs: NDArray[np.int_]) -> NDArray[np.int_]:
        """Count each gene's edges among `pairs`."""
        return np.bincount(self.ends[:, pairs].ravel(), minlength=len(self.stages.genes))

    def edge_table(self) -> pd.DataFrame:
        """List the monotone edges with their weight in each stage."""
        pairs = self.merged(early=False)
        patterns = [name for name, members in self.clusters.items() for _ in members]
        table = pd.DataFrame({"pattern": patterns, **self.stages.pairs(pairs)})
        table["early"] = [name[0] != "0" for name in patterns]
        return table.assign(**by_stage("r", self.stages, self.weights[:, pairs]))


def by_stage(prefix: str, stages: Stages, values: np.ndarray) -> dict[str, np.ndarray]:
    """Name a column after each stage."""
    return {f"{prefix}_{name}": row for name, row in zip(stages.names, values, strict=True)}
