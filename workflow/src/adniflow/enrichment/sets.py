"""Choosing gene sets, and scoring them from the proteins' statistics."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse, special

from adniflow.stats.multiplicity import TIE, benjamini_hochberg, permutation_p
from adniflow.tables.errors import InputError
from adniflow.tables.gene_sets import sets_from_table

ALPHA = 0.05

Null = Iterable[NDArray[np.float64]]  # blocks of proteins x shuffles


def filter_sets(
    sets: Mapping[str, Iterable[str]], proteins: Sequence[str], smallest: int = 5, largest: int = 99
) -> pd.DataFrame:
    """Keep sets by their number of measured members; equal sets merge under the first name."""
    measured = set(proteins)
    names: dict[tuple[str, ...], list[str]] = {}
    for name, genes in sets.items():
        members = tuple(sorted(measured.intersection(genes)))
        if smallest <= len(members) <= largest:
            names.setdefault(members, []).append(name)
    rows = [
        (first, len(members), ";".join(members), ";".join(others))
        for members, (first, *others) in names.items()
    ]
    return pd.DataFrame(rows, columns=["set", "size", "members", "aliases"])


def covered_sets(
    table: pd.DataFrame, proteins: Sequence[str], sizes: Sequence[int], source: str
) -> pd.DataFrame:
    """Filter a tidy table of sets. If none is left, `source` is blamed."""
    sets = filter_sets(sets_from_table(table), proteins, *sizes)
    if sets.empty:
        problem = (
            f"no set has from {sizes[0]} to {sizes[1]} of the {len(proteins)} proteins to test"
        )
        cure = "Name the proteins by the sets' gene symbols, or change `set_sizes`"
        raise InputError(source, problem, cure)
    return sets


def membership(sets: pd.DataFrame, proteins: Sequence[str]) -> sparse.csr_array:
    """Return the 0/1 matrix of sets x proteins."""
    columns = pd.Index(proteins).get_indexer(sets["members"].str.split(";").explode())
    starts = np.concatenate([[0], np.cumsum(sets["size"])])
    return sparse.csr_array((np.ones(len(columns)), columns, starts), (len(sets), len(proteins)))


def published_sets(
    sets: pd.DataFrame, observed: pd.DataFrame, null: Null, degrees: int = 1
) -> pd.DataFrame:
    """Return each set's summed statistic with its chi-square and permutation p-values."""
    members = membership(sets, observed["protein"])
    statistics = observed["statistic"].to_numpy()
    score = members @ statistics
    p_chisq = special.chdtrc(sets["size"] * degrees, score)
    table = sets.assign(
        test=observed["test"].iloc[0],
        score=score,
        p_chisq=p_chisq,
        q_chisq=benjamini_hochberg(p_chisq),
        p=_first_pass(members, statistics, null)[0],
        separated=(members @ observed["separated"].to_numpy(float)).astype(int),
    )
    return table[
        ["test", "set", "size", "score", "p_chisq", "q_chisq", "p", "separated", "members"]
    ]


def validated_sets(sets: pd.DataFrame, observed: pd.DataFrame, null: Null) -> pd.DataFrame:
    """Return each set's adjusted p-values, its top protein, and the set that leads its group."""
    members = membership(sets, observed["protein"])
    statistics = observed["statistic"].to_numpy()
    score = members @ statistics
    top = np.array(
        [row[statistics[row].argmax()] for row in np.split(members.indices, members.indptr[1:-1])]
    )
    drivers = sparse.csr_array((np.ones(len(top)), (np.arange(len(top)), top)), members.shape)
    table = sets.assign(
        test=observed["test"].iloc[0], score=score, **adjusted_p(members, statistics, null)
    )[["test", "set", "size", "score", "z", "p", "q", "p_fwer"]]
    return table.assign(
        driver=observed["protein"].to_numpy()[top],
        driver_share=statistics[top] / np.where(score > 0, score, np.nan),
        p_without_driver=_first_pass(members - drivers, statistics, null)[0],
        group=_groups(table, members, statistics),
        members=sets["members"],
    )


def adjusted_p(
    members: sparse.csr_array, statistics: NDArray[np.float64], null: Null
) -> dict[str, NDArray[np.float64]]:
    """Return the rows' standardised sums `z`, with `p`, `q` and Westfall-Young's `p_fwer`."""
    p, mean, spread = _first_pass(members, statistics, null)
    z = (members @ statistics - mean) / spread
    rising = np.argsort(z, kind="stable")
    ordered, exceeding, draws = members[rising], np.zeros(len(z), int), 0
    for block in null:
        standard = (ordered @ block - mean[rising, None]) / spread[rising, None]
        largest = np.maximum.accumulate(standard, axis=0, out=standard)
        exceeding += (largest >= z[rising, None] - TIE).sum(axis=1)
        draws += block.shape[1]
    p_fwer = np.empty(len(z))
    p_fwer[rising[::-1]] = np.maximum.accumulate(permutation_p(exceeding[::-1], draws))
    return {"z": z, "p": p, "q": benjamini_hochberg(p), "p_fwer": p_fwer}


def _first_pass(
    members: sparse.csr_array, statistics: NDArray[np.float64], null: Null
) -> tuple[NDArray[np.float64], ...]:
    """Return each sum's p-value, and its mean and SD over the observed and shuffled data."""
    score = members @ statistics
    (exceeding, total, squares), draws = np.zeros((3, len(score))), 0
    for block in null:
        excess = members @ block - score[:, None]
        exceeding += (excess >= -TIE).sum(axis=1)
        total += excess.sum(axis=1)
        squares += np.einsum("ij,ij->i", excess, excess)
        draws += block.shape[1]
    variance = (squares - total**2 / (draws + 1)) / draws
    spread = np.sqrt(np.where(variance > TIE**2, variance, 1))
    return permutation_p(exceeding, draws), score + total / (draws + 1), spread


def _groups(
    table: pd.DataFrame, members: sparse.csr_array, statistics: NDArray[np.float64]
) -> NDArray[np.object_]:
    """Name the leader of each set with p <= 0.05: the strongest whose members give it over half
    of its score. A set that no leader explains so leads a group itself."""
    leader = np.full(len(table), None)
    waiting, score = (table["p"] <= ALPHA).to_numpy(copy=True), table["score"].to_numpy()
    for row in np.argsort(-table["z"].to_numpy(), kind="stable"):
        if waiting[row]:
            shared = members @ (members[[row]].toarray()[0] * statistics)
            joins = waiting & (shared > score / 2)
            leader[joins] = table["set"].iloc[row]
            waiting &= ~joins
    return leader
