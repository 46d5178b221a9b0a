"""The study's main steps on DataFrames, for notebooks."""

import numpy as np
import pandas as pd
from scipy import sparse

from adniflow.rare_variants.cohorts import Sample
from adniflow.rare_variants.network import prepare_network
from adniflow.rare_variants.permutation import NetworkTest, both_tests, null_draws
from adniflow.rare_variants.scoring import Marked
from adniflow.rare_variants.stability import Stability
from adniflow.tables.genetics import EdgeList


def network_scores(
    counts: pd.DataFrame, edges: pd.DataFrame, *, top_percent: float | None = 1, alpha: float = 0.5
) -> pd.DataFrame:
    """Return unsigned scores (people x genes) from counts of variants (people x genes).

    `edges` has two columns of genes, and optionally a third of weights.
    """
    marked = _marked(counts, edges, top_percent)
    scores = marked.scores({"alpha": alpha, "quantile": False})
    return pd.DataFrame(scores, counts.index, marked.network.genes)


def select_genes(
    scores: pd.DataFrame, outcome: pd.Series, *, cutoff: float = 0.8, pairs: int = 50, seed: int = 1
) -> pd.DataFrame:
    """Return each gene's selection probability. `outcome` is 0/1 or continuous, by person."""
    scores = scores.sort_index()
    stability = Stability(seed, pairs, cutoff, 1, complementary=True, nonnegative=False)
    values = _sample(scores.index, outcome, None).outcome
    return stability.select(scores.to_numpy(np.float32), scores.columns.to_numpy(str), values)[0]


def network_test(
    counts: pd.DataFrame,
    edges: pd.DataFrame,
    outcome: pd.Series,
    covariates: pd.DataFrame | None = None,
    *,
    top_percent: float | None = 1,
    alpha: float = 0.5,
    permutations: int = 999,
    seed: int = 1,
) -> pd.DataFrame:
    """Return the columns of network_test.tsv, for the people with an outcome and all covariates."""
    counts = counts.sort_index()
    marked = _marked(counts, edges, top_percent)
    test = NetworkTest.of(marked, _sample(counts.index, outcome, covariates), alpha)
    return both_tests(test, marked.network.genes, null_draws(seed, permutations))[0]


def _marked(counts: pd.DataFrame, edges: pd.DataFrame, top_percent: float | None) -> Marked:
    ends, names = pd.factorize(edges.iloc[:, :2].to_numpy(str).ravel())
    weight = edges.iloc[:, 2].to_numpy(float) if edges.shape[1] > 2 else None
    listed, counts = (
        EdgeList.from_pairs(names, ends[::2], ends[1::2], weight),
        counts.rename(columns=str),
    )
    network = prepare_network(listed, counts.columns.to_numpy(str), top_percent)
    if not network.adjacency.nnz:
        raise ValueError("no edge joins two columns of `counts`")
    return Marked(sparse.csc_array(counts[network.genes].to_numpy() > 0, dtype=float), network)


def _sample(ids: pd.Index, outcome: pd.Series, covariates: pd.DataFrame | None) -> Sample:
    covariates = pd.DataFrame(index=ids) if covariates is None else covariates.reindex(ids)
    outcome = outcome.reindex(ids).astype(float).where(covariates.notna().all(axis="columns"))
    if outcome.nunique() < 2:
        raise ValueError("`outcome` does not vary among the people; do the indexes match?")
    return Sample("custom", outcome.to_frame("outcome"), covariates)
