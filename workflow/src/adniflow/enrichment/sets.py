"""Choosing gene sets, and scoring them from the proteins' statistics."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse, special

from adniflow.stats.multiplicity import TIE, benjamini_hochberg, permutation_p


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


def membership(sets: pd.DataFrame, proteins: Sequence[str]) -> sparse.csr_array:
    """Return the 0/1 matrix of sets x proteins."""
    columns = pd.Index(proteins).get_indexer(sets["members"].str.split(";").explode())
    starts = np.concatenate([[0], np.cumsum(sets["size"])])
    return sparse.csr_array((np.ones(len(columns)), columns, starts), (len(sets), len(proteins)))


def published_sets(
    sets: pd.DataFrame, observed: pd.DataFrame, null: NDArray[np.float64], degrees: int
) -> pd.DataFrame:
    """Return each set's summed statistic with its chi-square and permutation p-values."""
    members = membership(sets, observed["protein"])
    score = members @ observed["statistic"].to_numpy()
    table = sets.assign(
        test=observed["test"].iloc[0],
        score=score,
        p_chisq=special.chdtrc(sets["size"] * degrees, score),
        p=_p_values(score, members @ null),
    )
    return table[["test", "set", "size", "score", "p_chisq", "p", "members"]]


def validated_sets(
    sets: pd.DataFrame, observed: pd.DataFrame, null: NDArray[np.float64]
) -> pd.DataFrame:
    """Return permutation p-values with q-values and Westfall-Young step-down p-values."""
    scores = membership(sets, observed["protein"]) @ np.column_stack([observed["statistic"], null])
    p = _p_values(scores[:, 0], scores[:, 1:])
    standard = (scores - scores.mean(axis=1)[:, None]) / scores.std(axis=1, ddof=1)[:, None]
    rising = np.argsort(standard[:, 0], kind="stable")
    largest = np.maximum.accumulate(standard[rising, 1:], axis=0)
    p_fwer = np.empty(len(sets))
    p_fwer[rising[::-1]] = np.maximum.accumulate(_p_values(standard[rising, 0], largest)[::-1])
    table = sets.assign(test=observed["test"].iloc[0], p=p, q=benjamini_hochberg(p), p_fwer=p_fwer)
    return table[["test", "set", "size", "p", "q", "p_fwer"]]


def _p_values(observed: NDArray[np.float64], null: NDArray[np.float64]) -> NDArray[np.float64]:
    return permutation_p((null >= observed[:, None] - TIE).sum(axis=1), null.shape[1])
