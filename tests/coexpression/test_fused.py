import json

import numpy as np
import pandas as pd
import pytest
from tests.support import shared

from adniflow.coexpression import Changes, fit_fused, fused, penalty_grid, split_stages
from adniflow.coexpression.dual import blocks, proximal
from adniflow.coexpression.false_edges import separate_lassos
from adniflow.coexpression.fused import upper

STAGES = ["CN", "EMCI", "LMCI", "AD"]


def reference(name):
    path = shared(f"reference/coexpression/{name}")
    return json.loads(path.read_text()) if name.endswith("json") else pd.read_csv(path)


def stages(**options):
    data = reference("p75_expression.csv")
    return split_stages(data.iloc[:, 1:], data["stage"], STAGES, **options)


def test_proximal_map_matches_cvxpy():
    for case in reference("prox_cvxpy.json"):
        y = np.array([case["y"]], dtype=float).T.copy()
        x, spare = np.empty_like(y), np.empty((len(y) + 1, 1))
        proximal(y, float(case["lambda1"]), float(case["lambda2"]), x, spare)
        np.testing.assert_allclose(x[:, 0], case["x"], atol=1e-7)


def test_small_fits_match_cvxpy():
    problem = reference("tiny_cvxpy.json")
    for case in problem["cases"]:
        fit = fit_fused(problem["S"], case["lambda1"], case["lambda2"], case["w"])
        np.testing.assert_allclose(fit.precision, case["theta"], atol=1e-5)
        edges = np.count_nonzero(upper(fit.precision), axis=1)
        assert list(edges) == case["edges"]
        assert problem["n"] @ fit.losses + 2 * edges.sum() == pytest.approx(case["aic"], abs=1e-3)
        assert fit.objective == pytest.approx(case["objective"], rel=1e-6)


@pytest.mark.parametrize("index", range(4))
def test_fits_of_the_papers_size_match_gglasso(index):
    case = reference("p75_fits.json")["fits"][index]
    data = stages(scale=case["scale"])
    fit = data.fit(case["lambda1"], case["lambda2"])
    cells, expected = reference(f"p75_theta_{case['tag']}.csv"), np.zeros_like(fit.precision)
    i, j = data.genes.get_indexer(cells["gene_i"]), data.genes.get_indexer(cells["gene_j"])
    expected[:, i, j] = expected[:, j, i] = cells[STAGES].T
    np.testing.assert_allclose(fit.precision, expected, atol=1e-5)
    assert fit.objective == pytest.approx(case["objective"], rel=1e-6)

    slack = 0 if case["tag"] in ("sparse", "blocks") else 3  # the reference's own allowance
    edges = np.count_nonzero(upper(fit.precision), axis=1)
    patterns = {
        name: len(pairs) for name, pairs in Changes(data, fit.partial_correlations).clusters.items()
    }
    assert patterns == pytest.approx(case["patterns"], abs=slack)
    assert sum(patterns.values()) == pytest.approx(case["monotone_edges"], abs=slack)
    assert [*edges, fit.fused_df] == pytest.approx([*case["edges"], case["fused_df"]], abs=slack)
    assert data.sizes @ fit.losses + 2 * edges.sum() == pytest.approx(
        case["aic"], abs=0.05 + 2 * slack
    )
    assert (
        len(set(blocks(data.covariances, data.weights, fit.l1, fit.l2))) == case["union_components"]
    )


def matrices(cells, genes):
    """Turn rows of stage, genes and theta into an array of stages x genes x genes."""
    stage, names = pd.factorize(cells["stage"])
    i, j = genes.get_indexer(cells["gene_i"]), genes.get_indexer(cells["gene_j"])
    theta = np.zeros((len(names), len(genes), len(genes)))
    theta[stage, i, j] = theta[stage, j, i] = cells["theta"]
    return theta


def test_two_stages_match_jgl_unless_it_fuses_the_diagonal():
    data, cases = reference("p75_expression.csv"), reference("k2_rjgl.csv").groupby("case")
    for case, cells in cases:
        weights = case.removesuffix("_diagonal_fused")
        two = split_stages(data.iloc[:, 1:21], data["stage"], ["CN", "AD"], weights=weights)
        error = np.abs(two.fit(0.1, 0.05).precision - matrices(cells, two.genes)).max()
        assert error < 1e-5 if case == weights else error > 0.05


def test_without_fusion_each_stage_matches_glasso():
    data, cases = stages(), reference("p75_rglasso.csv").groupby("case")
    fit = data.fit(0.3, 0)
    np.testing.assert_allclose(
        fit.precision, matrices(cases.get_group("offdiag"), data.genes), atol=1e-5
    )
    np.testing.assert_allclose(
        separate_lassos(data, 0.1, 0.2)[1], abs(fit.partial_correlations), atol=1e-5
    )
    padded = fit_fused(data.covariances[3:] + 0.3 * np.eye(75), 0.3, 0).precision
    np.testing.assert_allclose(
        padded, matrices(cases.get_group("with_diagonal"), data.genes), atol=1e-5
    )


def test_a_fit_that_does_not_converge_is_flagged_or_an_error(monkeypatch):
    monkeypatch.setattr(fused, "MOST_STEPS", 2)
    grid = penalty_grid(stages(), [0.02, 0.99], [0.1])
    assert list(grid["converged"]) == list(grid["chosen"]) == [False, True]
    with pytest.raises(ArithmeticError):
        penalty_grid(stages(), [0.02], [0.1])


def test_aic_grid_matches_gglasso():
    expected = reference("p75_grid.csv")
    grid = penalty_grid(stages(), expected["lambda1"].unique(), expected["lambda2"].unique())
    np.testing.assert_allclose(grid["deviance"], expected["deviance"], atol=0.05)
    np.testing.assert_allclose(grid["aic"], expected["aic"], atol=6)
    np.testing.assert_allclose(
        grid[["edges", "fused_df"]], expected[["edges_total", "fused_df"]], atol=3
    )
    assert (
        grid["chosen_fused"].idxmax() == (expected["deviance"] + 2 * expected["fused_df"]).idxmin()
    )
    assert grid.loc[grid["chosen"], ["l1", "l2"]].to_numpy().tolist() == [[0.05, 0.005]]


@pytest.mark.parametrize("seed", range(20))
def test_duality_gap_closes_even_with_fewer_people_than_genes(seed):
    rng = np.random.default_rng(seed)
    genes = rng.integers(2, 25)
    mixing = np.eye(genes) + rng.normal(0, 0.3, (genes, genes))
    samples = [
        rng.normal(size=(n, genes)) @ mixing for n in rng.integers(5, 60, rng.integers(1, 6))
    ]
    fit = fit_fused(
        [np.corrcoef(x.T) for x in samples], rng.uniform(0.03, 0.5), rng.uniform(0, 0.2)
    )
    assert fit.objective == pytest.approx(fit.dual_value, abs=1e-6)
