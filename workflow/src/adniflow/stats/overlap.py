"""Over-representation of a list of genes in gene sets."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from scipy.stats import hypergeom

from adniflow.stats.multiplicity import benjamini_hochberg


def overlap_p(overlap: ArrayLike, size: ArrayLike, chosen: ArrayLike, total: int) -> np.ndarray:
    """Return the chance that `chosen` of `total` genes hold `overlap` or more of a set of `size`.

    The arguments broadcast. Each distinct case is computed once.
    """
    cases = np.stack(np.broadcast_arrays(overlap, size, chosen)).astype(np.int64)
    keys = np.ravel_multi_index(tuple(cases.reshape(3, -1)), (total + 1,) * 3)
    distinct, inverse = np.unique(keys, return_inverse=True)
    overlaps, sizes, picks = np.unravel_index(distinct, (total + 1,) * 3)
    p = np.where(overlaps > 0, hypergeom.sf(overlaps - 1, total, sizes, picks), 1.0)
    return np.clip(p, np.finfo(float).tiny, 1)[inverse].reshape(cases.shape[1:])


def membership(sets: Mapping[str, Iterable[str]], background: NDArray[np.str_]) -> sparse.csr_array:
    """Return which of the distinct genes of `background` each set holds (sets x genes, 0 or 1)."""
    position = {gene: i for i, gene in enumerate(background.tolist())}
    rows = [sorted({position[g] for g in genes if g in position}) for genes in sets.values()]
    starts = np.cumsum([0, *map(len, rows)])
    columns = np.array([column for row in rows for column in row], dtype=np.int64)
    ones = np.ones(len(columns), np.int32)
    return sparse.csr_array((ones, columns, starts), (len(rows), len(background)))


def over_representation(
    genes: Iterable[str],
    sets: Mapping[str, Iterable[str]],
    background: Iterable[str],
    smallest: int = 1,
) -> pd.DataFrame:
    """Test each set that has at least `smallest` members in `background` (one-sided Fisher).

    Returns `set, size, overlap, expected, p, q, genes` in order of p. Genes outside the
    background count for nothing; `q` is Benjamini-Hochberg's, `genes` the overlap joined by ";".
    """
    known = np.array(sorted(set(background)), dtype=str)
    chosen = np.isin(known, np.array(list(genes), dtype=str))
    members = membership(sets, known)
    sizes, found, names = members.sum(axis=1), members[:, chosen], known[chosen]
    table = pd.DataFrame({"set": list(sets), "size": sizes, "overlap": found.sum(axis=1)})
    table["expected"] = sizes * chosen.sum() / max(len(known), 1)
    table["p"] = overlap_p(table["overlap"], sizes, chosen.sum(), len(known))
    table["q"] = benjamini_hochberg(table["p"].where(sizes >= smallest))
    rows = np.split(found.indices, found.indptr[1:])[:-1]
    table["genes"] = [";".join(names[np.sort(row)]) for row in rows]
    return table[sizes >= smallest].sort_values("p", kind="stable", ignore_index=True)
