import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from tests.rare_variants.invented import SETTINGS, random_network
from tests.support import shared

from adniflow.rare_variants.burden import Burden, direction_factors, odds_ratios
from adniflow.rare_variants.network import prepare_network, remove_edges, rewire
from adniflow.rare_variants.propagation import propagate
from adniflow.rare_variants.scoring import Marked
from adniflow.rare_variants.simulation import simulate_hub
from adniflow.sources.networks import read_network
from adniflow.tables.genetics import EdgeList

FOLDER = "reference/rare-variants/propagation"
CASES = """alpha0 alpha_high counts pathway quantile selfloops signed unsigned void_protectives
void_risks weighted weighted_selfloops"""


def reference_cohort():
    counts = pd.read_csv(shared(FOLDER) / "counts.csv", index_col="id")
    outcome = pd.read_csv(shared(FOLDER) / "outcome.csv", index_col="id")["case"]
    burden = Burden(sparse.csc_array(counts.to_numpy(float)), counts.columns.to_numpy(str))
    return counts.index, burden, outcome.reindex(counts.index).to_numpy(float)


@pytest.mark.parametrize("case", CASES.split())
def test_scores_match_the_authors_program(case):
    folder, (ids, burden, outcome) = shared(FOLDER), reference_cohort()
    settings = SETTINGS | json.loads((folder / "cases.json").read_text())[case]
    settings["pathway"] = settings["pathway"] and list(pd.read_csv(folder / "pathway.csv")["gene"])
    marked = Marked.of(burden, read_network(str(folder / "edges.csv")), settings, 1)
    scores = marked.signed(outcome, settings["direction"]).scores(settings)
    expected = pd.read_csv(folder / f"expected_{case}.csv", index_col="id")
    assert sorted(expected) == list(marked.network.genes)
    np.testing.assert_allclose(scores, expected.loc[ids, marked.network.genes], atol=1e-5)


def test_odds_ratios_match_the_authors_program_and_their_logs_stay_finite():
    _, burden, outcome = reference_cohort()
    expected = pd.read_csv(shared(FOLDER) / "expected_odds_ratios.csv")["odds_ratio"]
    np.testing.assert_allclose(odds_ratios(burden.counts, outcome), expected, rtol=1e-8)
    factors, clear = direction_factors(burden.counts, outcome, "logOR"), abs(expected - 1) > 0.5
    assert np.isfinite(factors).all()
    np.testing.assert_array_equal(np.sign(factors[clear]), np.sign(expected[clear] - 1))


@pytest.mark.parametrize("seed", range(8))
def test_scores_equal_the_closed_form(seed):
    rng = np.random.default_rng(seed)
    alpha, links = rng.uniform(0, 0.95), np.triu(rng.random((30, 30)) < 0.12, 1).astype(float)
    links += links.T
    marks = rng.normal(size=(70, 30))
    walk = links / np.maximum(links.sum(axis=1, keepdims=True), 1)
    exact = (1 - alpha) * marks @ np.linalg.inv(np.eye(30) - alpha * walk)
    scores = propagate(marks, sparse.csr_array(links), alpha, dtype=float)
    np.testing.assert_allclose(scores, exact, atol=1e-6)


def test_ties_at_the_cut_go_to_the_first_names_and_are_counted():
    names, weight = np.array(list("ABCDE")), np.array([1, 2, 1, 1])
    edges = EdgeList.from_pairs(names, np.array([3, 2, 0, 1]), np.array([4, 3, 1, 2]), weight)
    network = prepare_network(edges, names, 50)
    assert (network.degree.tolist(), network.tied) == ([1, 1, 1, 1, 0], 3)


def test_rewiring_keeps_every_degree_and_a_simple_graph_but_few_edges():
    network = random_network(np.random.default_rng(0), 400, 6)
    links = rewire(network, np.random.default_rng(1)).adjacency
    np.testing.assert_array_equal(links.sum(axis=0), network.degree)
    assert (links.max(), links.diagonal().sum(), (links != links.T).nnz) == (1, 0, 0)
    assert (links * network.adjacency).nnz < 0.15 * links.nnz


def test_edge_removal_takes_an_edge_from_a_share_of_the_genes():
    network = random_network(np.random.default_rng(0), 1000)
    left = remove_edges(network, 0.1, np.random.default_rng(1)).adjacency
    removed = network.adjacency - left
    assert (removed.min(), (left != left.T).nnz) == (0, 0)
    assert 70 < removed.sum() / 2 < 130


def test_distances_match_networkx():
    network = random_network(np.random.default_rng(0), 200, 2)
    hub = network.degree.argmax()
    expected = nx.shortest_path_length(nx.from_scipy_sparse_array(network.adjacency), hub)
    assert list(network.distances(hub)) == [expected.get(gene, np.inf) for gene in range(200)]


def test_the_simulated_hub_differs_only_with_smoothing_and_unequal_frequencies():
    network = random_network(np.random.default_rng(0), 300, 6)
    edges = EdgeList(network.genes, *sparse.triu(network.adjacency, format="coo").coords, None)
    grid = {"people": 200, "frequencies": [0.005, 0.05], "alphas": [0, 0.5], "top_percents": [1]}
    tiles = simulate_hub(edges, network, SETTINGS | {"simulation": grid}, 1).query("~quantile")
    expected = (tiles["alpha"] > 0) & (tiles["case_frequency"] != tiles["control_frequency"])
    assert len(tiles) == 24
    assert ((tiles["p_bonferroni"] < 0.05) == expected).all()
