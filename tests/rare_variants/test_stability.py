from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from tests.rare_variants.invented import SETTINGS, confounded, random_network
from tests.support import shared

from adniflow.rare_variants import scoring
from adniflow.rare_variants.lasso import lasso_paths
from adniflow.rare_variants.stability import Stability

STABS = Stability(1, 50, 0.8, 1, complementary=True, nonnegative=False)


def reference(name):
    return pd.read_csv(shared(f"reference/rare-variants/lasso/{name}.csv"))


def reference_halves():
    data, halves = reference("data"), reference("folds").to_numpy(bool).T
    outcome = data.pop("case").to_numpy(float)
    return data.to_numpy(), outcome, np.vstack([halves, ~halves])


@pytest.mark.parametrize("family", ["binomial", "gaussian"])
def test_path_matches_glmnet(family):
    data = reference("data")
    outcome, everyone = data.pop("case").to_numpy(float), np.ones((1, len(data)), bool)
    options = {"logistic": family == "binomial", "threshold": 1e-14, "steps": 40}
    path = lasso_paths(data.to_numpy(), outcome, everyone, 300, **options)
    lambdas = reference(f"expected_path_{family}")["lambda"]
    np.testing.assert_allclose(path.lambdas[0], lambdas, rtol=1e-8)
    expected = reference(f"expected_coef_{family}").pivot(
        index="step", columns="gene", values="beta"
    )
    expected = expected.reindex(index=range(1, 41), columns=data.columns).fillna(0)
    found = path.coefficients[0] @ np.eye(300)[path.entered[0]]
    np.testing.assert_allclose(found, expected * data.std(ddof=0), atol=1e-4)


def test_each_half_sample_starts_and_stops_where_glmnet_does():
    paths, expected = lasso_paths(*reference_halves(), 19), reference("expected_fits")
    np.testing.assert_allclose(paths.lambdas[:, 0], expected["lambda_max"], rtol=1e-8)
    assert np.mean(paths.steps == expected["steps"]) >= 0.95


@pytest.mark.parametrize(
    "model", ["binomial", "binomial_tight", "gaussian", "binomial_nonnegative"]
)
def test_probabilities_match_stabs(model):
    scores, outcome, halves = reference_halves()
    stability = replace(STABS, nonnegative=model.endswith("nonnegative"))
    outcome = outcome + 10 * (model == "gaussian")  # no longer 0 and 1, so a continuous outcome
    found = stability.shares(scores.astype(np.float32), outcome, halves)[:, -1]
    expected = reference("expected_stability")[model]
    np.testing.assert_allclose(found, expected, atol=0.05)
    np.testing.assert_array_equal(found >= 0.8, expected >= 0.8)


def test_paths_match_stabs():
    expected = reference("expected_stability_paths").set_index("gene")
    found = STABS.shares(*reference_halves())[expected.index.str[1:].astype(int)]
    np.testing.assert_allclose(found, expected, atol=0.05)


def test_genes_per_fit_matches_stabs():
    for row in reference("expected_q").itertuples():
        stability = Stability(1, row.B, row.cutoff, row.PFER, row.sampling == "SS", False)
        assert stability.genes_per_fit(row.p) == row.q


def test_sparse_factors_select_what_the_dense_scores_do(monkeypatch):
    rng = np.random.default_rng(0)
    marked, sample = confounded(rng, random_network(rng, 400, 8), 300)
    outcome = np.where(np.arange(300) < 20, np.nan, sample.outcome)
    marked, found = marked.signed(outcome, "invert_protectives"), []
    for cost in (0, np.inf):
        monkeypatch.setattr(scoring, "_SPARSE_COST", cost)
        table = marked.select(marked.scores(SETTINGS), outcome, SETTINGS, 1)[0]
        found.append(table.sort_values("gene")["probability"].to_numpy())
    assert found[0].max() > 0.5
    np.testing.assert_allclose(*found, atol=0.03)
