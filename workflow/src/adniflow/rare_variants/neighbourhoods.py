"""What lies around the followed genes: their variants, other cohorts' genes, and gene sets."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.stats import hypergeom

from adniflow.rare_variants.cohorts import join
from adniflow.rare_variants.network import Network
from adniflow.rare_variants.regression import SMALLEST_P
from adniflow.rare_variants.skat import SetTests
from adniflow.stats.draws import Draws
from adniflow.stats.multiplicity import permutation_p
from adniflow.stats.overlap import membership, over_representation
from adniflow.tables.gene_sets import GeneSets

_STRATUM = 20  # genes, at least
_DRAWN = 45  # genes of an ego plot
_PROXIMITY = [
    "cohort", "origin", "lead", "lead_cohort", "genes", "near", "expected", "p", "expected_matched",
    "p_matched",
]  # fmt: skip
_SETS = [
    "lead", "neighbourhood", "set", "size", "overlap", "expected", "p", "q", "p_random",
    "p_matched", "alzheimer", "genes",
]  # fmt: skip


def leads(followed: pd.DataFrame) -> list[str]:
    return list(followed["gene"][followed["lead"]].unique())


def neighbourhood_tests(
    tests: SetTests, columns: Mapping[str, np.ndarray], network: Network, followed: pd.DataFrame
) -> pd.DataFrame:
    """Test the variants of each followed gene and its first neighbours as one set."""
    sets, sizes = {}, []
    for gene in followed["gene"].unique():
        members = [gene, *network.genes[network.neighbours(network.position(gene))]]
        sets[gene] = np.unique(np.concatenate([columns[member] for member in members]))
        sizes.append(len(members))
    table = tests.table(sets)
    table.insert(1, "genes", sizes)
    return table.assign(biased=table["gene"].isin(followed["gene"][followed["origin"] != "named"]))


def degree_strata(degree: np.ndarray) -> np.ndarray:
    """Group genes of like degree, from the hubs down, in groups of at least 20 where possible."""
    values, position, counts = np.unique(-degree, return_inverse=True, return_counts=True)
    strata, stratum, filled = np.zeros(len(values), np.intp), 0, 0
    for at, count in enumerate(counts):
        if filled >= _STRATUM:
            stratum, filled = stratum + 1, 0
        strata[at], filled = stratum, filled + count
    return strata[position]


def nearness(near: np.ndarray, chosen: np.ndarray, strata: np.ndarray) -> tuple[float, float]:
    """Return how many of a random set are `near`, and the chance of as many as of the `chosen`.

    The set takes as many genes from each stratum. The law is exact, so nothing is drawn.
    """
    law = np.ones(1)
    for stratum in np.unique(strata[chosen]):
        inside = strata == stratum
        picks = np.count_nonzero(chosen & inside)
        chances = hypergeom.pmf(np.arange(picks + 1), inside.sum(), near[inside].sum(), picks)
        law = np.convolve(law, chances)
    p = law[np.count_nonzero(near & chosen) :].sum()
    return float(law @ np.arange(len(law))), float(np.clip(p, SMALLEST_P, 1))


def proximity(networks: Mapping[str, Network], followed: pd.DataFrame, radius: int) -> pd.DataFrame:
    """Count each list's genes within `radius` of the lead gene of another cohort or list."""
    rows = []
    for cohort, origin, genes, lead in _pairs(followed):
        network = networks[cohort]
        others = network.genes != lead["gene"]
        chosen = np.isin(network.genes, genes)[others]
        if not others.all() and chosen.any():
            near = network.distances(network.position(lead["gene"]))[others] <= radius
            plain = nearness(near, chosen, np.zeros(len(near)))
            matched = nearness(near, chosen, degree_strata(network.degree[others]))
            counts = chosen.sum(), near[chosen].sum()
            rows.append((cohort, origin, lead["gene"], lead["cohort"], *counts, *plain, *matched))
    table = pd.DataFrame(rows, columns=_PROXIMITY)
    return table.drop_duplicates(["cohort", "origin", "lead"])


def ego_networks(
    network: Network, followed: pd.DataFrame, marked: pd.Series, radius: int
) -> pd.DataFrame:
    """Return the edges of a drawable part of each lead's neighbourhood.

    It has the `marked` genes and a path to each, then the best-connected of the nearest others.
    """
    tables = [pd.DataFrame(columns=["lead", "neighbourhood", "gene_a", "gene_b"])]
    for lead in leads(followed):
        steps = network.distances(network.position(lead))
        near = np.flatnonzero(steps <= radius)
        plain = ~np.isin(network.genes[near], marked.to_numpy(str))
        drawn: set[int] = set()
        for gene in near[np.lexsort((-network.degree[near], steps[near], plain))]:
            while len(drawn) < _DRAWN and gene not in drawn:
                drawn.add(gene)
                if closer := [g for g in network.neighbours(gene) if steps[g] < steps[gene]]:
                    gene = max(closer, key=lambda g: (g in drawn, network.degree[g]))
        part = network.subset(np.array(sorted(drawn)))
        first, second = sparse.triu(part.adjacency, 1, format="coo").coords
        ends = {"gene_a": part.genes[first], "gene_b": part.genes[second]}
        tables.append(pd.DataFrame({"lead": lead, "neighbourhood": len(near), **ends}))
    return join(tables)


def neighbourhood_sets(
    network: Network, followed: pd.DataFrame, sets: GeneSets, radius: int, draws: Draws
) -> pd.DataFrame:
    """Test gene sets in each lead's neighbourhood, beside random and degree-matched gene lists."""
    tables, members = [pd.DataFrame(columns=_SETS)], membership(sets, network.genes)
    for lead in leads(followed) if members.nnz else []:
        near = network.distances(network.position(lead)) <= radius
        table = over_representation(network.genes[near], sets, network.genes)
        strata = {"p_random": np.zeros(len(near)), "p_matched": degree_strata(network.degree)}
        for name, stratum in strata.items():
            p = permutation_p(_as_large(members, near, stratum, draws), len(draws))
            table[name] = table["set"].map(dict(zip(sets, p, strict=True)))
        alzheimer = table["set"].str.contains("alzheimer", case=False)
        tables.append(table.assign(lead=lead, neighbourhood=near.sum(), alzheimer=alzheimer)[_SETS])
    return join(tables)


def _as_large(
    members: sparse.csr_array, chosen: np.ndarray, strata: np.ndarray, draws: Draws
) -> np.ndarray:
    """Count the draws in which `chosen`, shuffled within strata, overlaps each set as much."""
    by_gene, observed = members.T.tocsr(), members @ chosen.astype(int)
    slots, exceeding = chosen[np.argsort(strata, kind="stable")], np.zeros(len(observed))
    for rng in draws:
        picked = np.argsort(strata + rng.random(len(strata)))[slots]
        exceeding += np.bincount(by_gene[picked].indices, minlength=len(observed)) >= observed
    return exceeding


def _pairs(followed: pd.DataFrame) -> Iterator[tuple[str, str, np.ndarray, pd.Series]]:
    """Pair each list with leads that were found apart from it: elsewhere, or by being named."""
    for (cohort, origin), genes in followed.groupby(["cohort", "origin"], sort=False)["gene"]:
        for _, lead in followed[followed["lead"]].iterrows():
            named = (origin == "named") + (lead["origin"] == "named")
            if named == 1 if lead["cohort"] == cohort else not named:
                yield cohort, origin, genes.to_numpy(str), lead
