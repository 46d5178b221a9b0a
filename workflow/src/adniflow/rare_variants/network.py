"""Cutting a network down to what propagation uses."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from adniflow.tables.genetics import EdgeList


@dataclass(frozen=True)
class Network:
    """A symmetric adjacency matrix over sorted genes."""

    genes: NDArray[np.str_]
    adjacency: sparse.csr_array


def prepare_network(
    edges: EdgeList, genes: NDArray[np.str_], top_percent: float | None, self_loops: bool = False
) -> Network:
    """Keep the edges among `genes`, and of weighted ones the heaviest `top_percent` at weight 1.

    Ties at the cut go to the first pairs by name. Genes that lose every edge stay.
    """
    shared = np.isin(edges.genes, genes)
    kept = np.flatnonzero(shared[edges.first] & shared[edges.second])
    weight = np.ones(len(kept)) if edges.weight is None else edges.weight[kept]
    if edges.weight is not None and top_percent is not None and len(kept):
        wanted = math.ceil(Fraction(str(top_percent)) * len(kept) / 100)
        cut = np.partition(weight, -wanted)[-wanted]
        above, tied = kept[weight > cut], kept[weight == cut]
        kept, weight = np.concatenate([above, tied[: wanted - len(above)]]), np.ones(wanted)
    position, size = np.cumsum(shared) - 1, int(shared.sum())
    ends = position[edges.first[kept]], position[edges.second[kept]]
    upper = sparse.csr_array((weight.astype(float), ends), (size, size))
    adjacency = upper + upper.T + float(self_loops) * sparse.eye_array(size)
    return Network(edges.genes[shared], sparse.csr_array(adjacency))
