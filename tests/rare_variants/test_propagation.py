import json

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from tests.support import shared

from adniflow.rare_variants import prepare_network, propagate
from adniflow.rare_variants.burden import direction_factors
from adniflow.sources.networks import read_network

CASES = "alpha0 alpha_high counts selfloops signed unsigned void_protectives void_risks weighted"


@pytest.mark.parametrize("case", [*CASES.split(), "weighted_selfloops"])
def test_scores_match_the_authors_program(case):
    folder = shared("reference/rare-variants/propagation")
    options = json.loads((folder / "cases.json").read_text())[case]
    counts = pd.read_csv(folder / "counts.csv", index_col="id")
    outcome = pd.read_csv(folder / "outcome.csv", index_col="id")["case"].reindex(counts.index)
    edges, genes = read_network(folder / "edges.csv"), counts.columns.to_numpy(str)
    network = prepare_network(edges, genes, options["top_percent"], options["self_loops"])
    marks = counts[network.genes].clip(upper=1 if options["encoding"] == "status" else None)
    marks = sparse.csc_array(marks.to_numpy(float))
    marks = marks * direction_factors(marks, outcome.to_numpy(float), options["direction"])
    scores = propagate(marks, network.adjacency, options["alpha"], dtype=float)
    expected = pd.read_csv(folder / f"expected_{case}.csv", index_col="id")
    np.testing.assert_allclose(scores, expected.loc[counts.index, network.genes], atol=1e-6)


@pytest.mark.parametrize("seed", range(8))
def test_scores_equal_the_closed_form(seed):
    rng = np.random.default_rng(seed)
    alpha, links = rng.uniform(0, 0.95), np.triu(rng.random((30, 30)) < 0.08, 1).astype(float)
    links += links.T
    marks = rng.normal(size=(70, 30))
    walk = links / np.maximum(links.sum(axis=1, keepdims=True), 1)
    exact = (1 - alpha) * marks @ np.linalg.inv(np.eye(30) - alpha * walk)
    scores = propagate(marks, sparse.csr_array(links), alpha, dtype=float)
    np.testing.assert_allclose(scores, exact, atol=1e-6)
