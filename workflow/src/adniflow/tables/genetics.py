"""Tidy forms of genotypes and gene networks."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from adniflow.tables.results import read_result, write_result

UNKNOWN = -1  # a genotype that was not called


@dataclass
class Genotypes:
    """Copies of each qualifying allele (people x variants), in the order of the people table.

    `variants` has a row per variant and gene: `column` (of `copies`), `variant`, `gene`, and
    whether it is in the `main` and the `lof` (loss of function) set. A burden table has no
    variants: each gene is then one column, `variant` is empty and `copies` may pass 2.
    """

    copies: sparse.csc_array
    variants: pd.DataFrame

    def write(self, paths: Mapping[str, str]) -> None:
        sparse.save_npz(paths["genotypes"], self.copies, compressed=False)
        write_result(self.variants, paths["variants"])

    @classmethod
    def read(cls, paths: Mapping[str, str]) -> "Genotypes":
        copies = sparse.csc_array(sparse.load_npz(paths["genotypes"]))
        return cls(copies, read_result(paths["variants"]))


@dataclass
class EdgeList:
    """Each unordered pair once, `first` < `second`, as positions in the sorted `genes`.

    `weight` is None for an unweighted network. A gene may have no edge.
    """

    genes: NDArray[np.str_]
    first: NDArray[np.int32]
    second: NDArray[np.int32]
    weight: NDArray[np.float32] | None

    @classmethod
    def from_pairs(
        cls, names: np.ndarray, one: np.ndarray, other: np.ndarray, weight: np.ndarray | None
    ) -> "EdgeList":
        """Tidy pairs of positions in `names`: no loops, and a repeated pair at its heaviest."""
        genes, position = np.unique(np.asarray(names, dtype=str), return_inverse=True)
        one, other = position.astype(np.int32)[one], position.astype(np.int32)[other]
        key = np.minimum(one, other).astype(np.int64) * len(genes) + np.maximum(one, other)
        order = np.flatnonzero(one != other)
        order = order[np.argsort(key[order])]
        key = key[order]
        starts = np.flatnonzero(np.diff(key, prepend=-1))
        if weight is not None:
            weight = np.maximum.reduceat(weight[order].astype(np.float32), starts)
        first, second = np.divmod(key[starts], len(genes))
        return cls(genes, first.astype(np.int32), second.astype(np.int32), weight)

    def write(self, path: str | Path) -> None:
        np.savez(path, **{name: value for name, value in vars(self).items() if value is not None})

    @classmethod
    def read(cls, path: str | Path) -> "EdgeList":
        with np.load(path) as saved:
            return cls(saved["genes"], saved["first"], saved["second"], saved.get("weight"))
