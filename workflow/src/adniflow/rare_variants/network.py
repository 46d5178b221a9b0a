"""Cutting a network down to what propagation uses, and changing it at random."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from adniflow.stats.compiled import kernel
from adniflow.tables.genetics import EdgeList

SWAPS_PER_EDGE = 10


@dataclass(frozen=True)
class Network:
    """A symmetric adjacency matrix over sorted genes, and how many edges tied at the cut."""

    genes: NDArray[np.str_]
    adjacency: sparse.csr_array
    tied: int = 0

    @cached_property
    def degree(self) -> NDArray[np.intp]:
        """The number of neighbours; a gene is not its own."""
        return np.diff(self.adjacency.indptr) - (self.adjacency.diagonal() != 0)

    def position(self, gene: str) -> int:
        return int(np.searchsorted(self.genes, gene))

    def neighbours(self, position: int) -> NDArray[np.intp]:
        start, stop = self.adjacency.indptr[position : position + 2]
        linked = self.adjacency.indices[start:stop]
        return linked[linked != position]

    def distances(self, position: int) -> NDArray[np.float64]:
        """Return the number of steps to every gene; infinite where there is no path."""
        steps = np.full(len(self.genes), np.inf)
        front, step = np.array([position]), 0
        while len(front):
            steps[front], step = step, step + 1
            reached = np.unique(self.adjacency[front].indices)
            front = reached[np.isinf(steps[reached])]
        return steps

    def subset(self, positions: np.ndarray) -> "Network":
        """Return the network among the genes at these sorted positions."""
        return Network(self.genes[positions], self.adjacency[positions][:, positions], self.tied)


def prepare_network(
    edges: EdgeList, genes: NDArray[np.str_], top_percent: float | None, self_loops: bool = False
) -> Network:
    """Keep the edges among `genes`, and of weighted ones the heaviest `top_percent` at weight 1.

    Ties at the cut go to the first pairs by name. Genes that lose every edge stay.
    """
    shared = np.isin(edges.genes, genes)
    kept, weight, tied = shared[edges.first] & shared[edges.second], edges.weight, 0
    if weight is not None and top_percent is not None and kept.any():
        weights = weight[kept]
        wanted = math.ceil(Fraction(str(top_percent)) * len(weights) / 100)
        weights.partition(-wanted)
        at_cut = np.flatnonzero(kept & (weight == weights[-wanted]))
        kept &= weight > weights[-wanted]
        kept[at_cut[: wanted - np.count_nonzero(kept)]] = True
        weight, tied = None, len(at_cut) if len(at_cut) > 1 else 0
    position, size = np.cumsum(shared, dtype=np.int32) - 1, int(shared.sum())
    first, second = position[edges.first[kept]], position[edges.second[kept]]
    values = np.ones(len(first)) if weight is None else weight[kept].astype(float)
    adjacency = _symmetric(first, second, values, np.full(size, float(self_loops)))
    return Network(edges.genes[shared], adjacency, tied)


def around(network: Network, pathway: Iterable[str]) -> Network:
    """Return the union of the listed genes' ego graphs of radius 1."""
    listed = np.flatnonzero(np.isin(network.genes, np.array(list(pathway), dtype=str)))
    egos = (network.adjacency + sparse.eye_array(len(network.genes))).tocsr()[listed] != 0
    inside = sparse.csr_array(network.adjacency * (egos.T @ egos))
    return replace(network, adjacency=inside).subset(np.unique(egos.indices))


def remove_edges(network: Network, probability: float, rng: np.random.Generator) -> Network:
    """Visit each gene in turn and, with `probability`, delete one of its remaining edges."""
    adjacency = network.adjacency.tolil()
    for gene in np.flatnonzero(rng.random(len(network.genes)) < probability):
        if others := [other for other in adjacency.rows[gene] if other != gene]:
            other = rng.choice(others)
            adjacency[gene, other] = adjacency[other, gene] = 0
    return replace(network, adjacency=adjacency.tocsr())


def rewire(network: Network, rng: np.random.Generator) -> Network:
    """Swap the ends of random pairs of edges. Every gene keeps its number of neighbours."""
    upper = sparse.triu(network.adjacency, 1, format="coo")
    first, second = (ends.astype(np.int64) for ends in upper.coords)
    linked = np.zeros(len(network.genes) ** 2 // 8 + 1, np.uint8)
    _swap(first, second, linked, len(network.genes), rng)
    adjacency = _symmetric(first, second, upper.data, network.adjacency.diagonal())
    return replace(network, adjacency=adjacency)


def _symmetric(
    first: np.ndarray, second: np.ndarray, weight: np.ndarray, diagonal: np.ndarray
) -> sparse.csr_array:
    size, loops = len(diagonal), np.flatnonzero(diagonal)
    half = sparse.csr_array((weight, (first, second)), (size, size))
    return half + half.T + sparse.csr_array((diagonal[loops], (loops, loops)), (size, size))


@kernel()
def _swap(
    first: np.ndarray, second: np.ndarray, linked: np.ndarray, genes: int, rng: np.random.Generator
) -> None:
    """`linked` is room for a bit per pair of genes."""

    def has(one: int, other: int) -> bool:
        pair = min(one, other) * genes + max(one, other)
        return bool(linked[pair >> 3] >> (pair & 7) & 1)

    def toggle(one: int, other: int) -> None:
        pair = min(one, other) * genes + max(one, other)
        linked[pair >> 3] ^= 1 << (pair & 7)

    edges = len(first)
    for edge in range(edges):
        toggle(first[edge], second[edge])
    for _ in range(SWAPS_PER_EDGE * edges):
        i, pick = int(rng.random() * edges), int(rng.random() * 2 * edges)
        j = pick >> 1
        a, b = first[i], second[i]
        c, d = (first[j], second[j]) if pick & 1 else (second[j], first[j])
        if a != d and c != b and not has(a, d) and not has(c, b):
            for one, other in ((a, b), (c, d), (a, d), (c, b)):
                toggle(one, other)
            second[i], first[j], second[j] = d, c, b
