"""From genotypes and an edge list to scores, with every option of the settings."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from adniflow.rare_variants.burden import Burden, direction_factors
from adniflow.rare_variants.network import Network, around, prepare_network, remove_edges
from adniflow.rare_variants.propagation import propagate, quantile_normalise
from adniflow.rare_variants.stability import Stability
from adniflow.stats.draws import generator
from adniflow.tables.genetics import EdgeList

Settings = Mapping[str, Any]
_SPARSE_COST = 60  # of a link or mark, in entries of a dense product


@dataclass(frozen=True)
class Marked:
    """A network, and everyone's marks on its genes (people x genes)."""

    marks: sparse.csc_array
    network: Network

    @classmethod
    def of(cls, burden: Burden, edges: EdgeList, settings: Settings, seed: int) -> "Marked":
        network = prepare_network(
            edges, burden.genes, settings["top_percent"], settings["self_loops"]
        )
        if settings["pathway"]:
            network = around(network, settings["pathway"])
        if chance := settings["edge_removal"]:
            network = remove_edges(network, chance, generator(seed, "edge removal"))
        return cls(burden.encode(network.genes, settings["encoding"]), network)

    def signed(self, outcome: NDArray[np.float64], direction: str) -> "Marked":
        factors = direction_factors(self.marks, outcome, direction)
        return replace(self, marks=sparse.csc_array(self.marks * factors))

    def scores(self, settings: Settings) -> np.ndarray:
        """Return everyone's scores (people x genes)."""
        scores = propagate(self.marks, self.network.adjacency, settings["alpha"])
        if settings["quantile"]:
            quantile_normalise(scores)
        return scores

    def select(
        self, scores: np.ndarray, outcome: NDArray[np.float64], settings: Settings, seed: int
    ) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Run stability selection on `scores`. In a large cohort it uses their sparse factors."""
        marks = sparse.csr_array(self.marks[~np.isnan(outcome)].T, dtype=np.float32)
        adjacency = self.network.adjacency

        def multiply(rows: np.ndarray) -> np.ndarray:
            return propagate((marks @ rows.T).T, adjacency, settings["alpha"])

        cheaper = _SPARSE_COST * (2 * adjacency.nnz + marks.nnz / 6) < np.prod(marks.shape)
        shortcut = multiply if cheaper and not settings["quantile"] else None
        keys = ("pairs", "cutoff", "false_genes", "complementary", "nonnegative")
        stability = Stability(seed, *(settings[key] for key in keys))
        return stability.select(scores, self.network.genes, outcome, shortcut)

    def describe(self) -> dict[str, float]:
        degree = self.network.degree
        return {
            "genes": len(degree),
            "edges": degree.sum() // 2,
            "tied_at_cut": self.network.tied,
            "isolated": np.count_nonzero(degree == 0),
            "mean_degree": degree.sum() / max(len(degree), 1),
            "largest_degree": degree.max(initial=0),
        }

    def write(self, path: str | Path) -> None:
        matrices = {"marks": self.marks, "links": self.network.adjacency}
        parts = {
            f"{name}_{part}": getattr(matrix, part)
            for name, matrix in matrices.items()
            for part in ("data", "indices", "indptr", "shape")
        }
        np.savez(path, genes=self.network.genes, tied=self.network.tied, **parts)

    @classmethod
    def read(cls, path: str | Path) -> "Marked":
        with np.load(path) as saved:

            def parts(name: str) -> tuple[tuple[np.ndarray, ...], tuple[int, ...]]:
                arrays = tuple(saved[f"{name}_{part}"] for part in ("data", "indices", "indptr"))
                return arrays, tuple(saved[f"{name}_shape"])

            network = Network(saved["genes"], sparse.csr_array(*parts("links")), int(saved["tied"]))
            return cls(sparse.csc_array(*parts("marks")), network)
