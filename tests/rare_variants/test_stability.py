import numpy as np
import pandas as pd
import pytest
from tests.support import shared

from adniflow.rare_variants.lasso import lasso_paths
from adniflow.rare_variants.stability import genes_per_fit, selection_shares


def reference(name):
    return pd.read_csv(shared(f"reference/rare-variants/lasso/{name}.csv"))


@pytest.mark.parametrize("family", ["binomial", "gaussian"])
def test_path_matches_glmnet(family):
    data = reference("data")
    outcome, everyone = data.pop("case").to_numpy(float), np.ones((1, len(data)), bool)
    options = {"logistic": family == "binomial", "threshold": 1e-14, "steps": 40}
    (path,) = lasso_paths(data.to_numpy(), outcome, everyone, 300, **options)
    lambdas = reference(f"expected_path_{family}")["lambda"]
    np.testing.assert_allclose(path.lambdas, lambdas, rtol=1e-8)
    expected = reference(f"expected_coef_{family}").pivot(
        index="step", columns="gene", values="beta"
    )
    expected = expected.reindex(index=range(1, 41), columns=data.columns).fillna(0)
    found = np.zeros(expected.shape)
    for row, genes, coefficients in zip(found, path.genes, path.coefficients, strict=True):
        row[genes] = coefficients
    np.testing.assert_allclose(found, expected * data.std(ddof=0), atol=1e-4)


def test_probabilities_match_stabs():
    data, halves = reference("data"), reference("folds").to_numpy(bool).T
    outcome = data.pop("case").to_numpy(float)
    shares = selection_shares(data.to_numpy(np.float32), outcome, np.vstack([halves, ~halves]), 19)
    expected = reference("expected_stability")["binomial"]
    np.testing.assert_allclose(shares[:, -1], expected, atol=0.05)
    np.testing.assert_array_equal(shares[:, -1] >= 0.8, expected >= 0.8)


def test_genes_per_fit_matches_stabs():
    rows = reference("expected_q").query("sampling == 'SS'")
    found = [genes_per_fit(row.p, row.cutoff, row.PFER, row.B) for row in rows.itertuples()]
    assert found == rows["q"].tolist()
