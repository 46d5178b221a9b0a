import json

import numpy as np
import pandas as pd
import pytest
from tests.support import shared

from adniflow.coexpression import fit_fused, penalty_grid, split_stages
from adniflow.coexpression.dual import proximal

STAGES = ["CN", "EMCI", "LMCI", "AD"]


def reference(name):
    path = shared(f"reference/coexpression/{name}")
    return json.loads(path.read_text()) if name.endswith("json") else pd.read_csv(path)


def stages(**options):
    data = reference("p75_expression.csv")
    return split_stages(data.iloc[:, 1:], data["stage"], STAGES, **options)


def test_proximal_map_matches_cvxpy():
    for case in reference("prox_cvxpy.json"):
        x = np.empty(len(case["y"]))
        proximal(np.array(case["y"]), float(case["lambda1"]), float(case["lambda2"]), x)
        np.testing.assert_allclose(x, case["x"], atol=1e-7)


def test_small_fits_match_cvxpy():
    problem = reference("tiny_cvxpy.json")
    for case in problem["cases"]:
        fit = fit_fused(problem["S"], case["lambda1"], case["lambda2"], case["w"])
        np.testing.assert_allclose(fit.precision, case["theta"], atol=1e-5)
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


def test_aic_grid_matches_gglasso():
    expected = reference("p75_grid.csv")
    grid = penalty_grid(stages(), expected["lambda1"].unique(), expected["lambda2"].unique())
    np.testing.assert_allclose(grid["deviance"], expected["deviance"], atol=0.05)
    np.testing.assert_allclose(grid["aic"], expected["aic"], atol=6)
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
