"""Differential expression of the followed genes in brain."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np
import pandas as pd

from adniflow.rare_variants.cohorts import join
from adniflow.rare_variants.permutation import LEVEL
from adniflow.rare_variants.regression import SMALLEST_P
from adniflow.stats.design import design_matrix
from adniflow.stats.draws import Draws
from adniflow.stats.linear import moderated_test
from adniflow.stats.multiplicity import benjamini_hochberg, permutation_p
from adniflow.tables.tidy import Cohort

CONTRASTS = ["dataset", "contrast", "gene", "n", "log2_change", "p"]
_RANDOM = ["dataset", "origin", "genes", "significant", "expected", "p"]


def contrasts(datasets: Mapping[str, Cohort]) -> pd.DataFrame:
    """Fit every gene by least squares in each pair of a data set's ordered groups."""
    tables = [pd.DataFrame(columns=CONTRASTS)]
    for name, brains in datasets.items():
        for milder, worse in combinations(brains.people["group"].cat.categories, 2):
            pair = brains.select(brains.people["group"].isin([milder, worse]))
            design, tested = design_matrix(pair.covariates), pair.people["group"] == worse
            fits = moderated_test(pair.features, design, tested, shrink=False).dropna(subset="p")
            table = fits.assign(dataset=name, contrast=f"{worse} - {milder}", gene=fits.index)
            table["p"] = table["p"].clip(SMALLEST_P)
            tables.append(table.rename(columns={"effect": "log2_change"})[CONTRASTS])
    return join(tables)


def followed_in_brain(
    fits: pd.DataFrame, followed: pd.DataFrame, background: np.ndarray, draws: Draws
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the followed genes' contrasts, and how their count compares with random genes'.

    The lists of all cohorts are pooled by origin, and corrected over genes x contrasts.
    """
    tables, rows = [pd.DataFrame(columns=["origin", *CONTRASTS, "q"])], []
    for dataset, own in fits[fits["gene"].isin(background)].groupby("dataset", sort=False):
        by_gene = own.pivot(index="gene", columns="contrast", values="p")
        p = by_gene.to_numpy()
        for origin, genes in followed.groupby("origin", sort=False)["gene"]:
            chosen = by_gene.index.isin(genes)
            if size := chosen.sum():
                table = own[own["gene"].isin(genes)]
                table = table.assign(origin=origin, q=benjamini_hochberg(table["p"]))
                tables.append(table[tables[0].columns])
                found = _significant(p[chosen])
                null = np.array([_significant(p[rng.choice(len(p), size, False)]) for rng in draws])
                chance = float(permutation_p(np.count_nonzero(null >= found), len(draws)))
                rows.append((dataset, origin, size, found, null.mean(), chance))
    return join(tables), pd.DataFrame(rows, columns=_RANDOM)


def _significant(p: np.ndarray) -> int:
    return int((benjamini_hochberg(p.ravel()).reshape(p.shape) <= LEVEL).any(axis=1).sum())
