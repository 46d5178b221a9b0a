import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from tests.support import shared

from adniflow.stats.design import design_matrix
from adniflow.stats.linear import moderated_test, normal_scores, variance_prior


def test_moderated_statistics_match_limma():
    data = pd.read_csv(shared("reference/enrichment/csf_input.csv"))
    expected = pd.read_csv(shared("reference/enrichment/csf_expected_limma_proteins.csv"))
    fit = moderated_test(data.iloc[:, 5:], design_matrix(data.iloc[:, 2:5]), data["y"])
    prior = variance_prior(fit["variance"].to_numpy(), len(data) - 5)
    found = {
        "s2": fit["variance"],
        "s2_prior": prior.variance,
        "df_prior": prior.df,
        "t_moderated": fit["t"],
        "z": normal_scores(fit["t"], fit["df"]),
    }
    for column, values in found.items():
        np.testing.assert_allclose(values, expected[column], rtol=1e-6)


def test_a_lone_feature_with_gaps_is_ordinary_least_squares():
    rng = np.random.default_rng(0)
    design, tested = sm.add_constant(rng.normal(size=30)), rng.normal(size=30)
    values = pd.DataFrame({"a": np.where(np.arange(30) < 5, np.nan, rng.normal(size=30))})
    fit = moderated_test(values.assign(empty=np.nan), design, tested)
    ols = sm.OLS(values["a"], np.column_stack([design, tested]), missing="drop").fit()
    expected = [ols.params.iloc[2], *ols.conf_int().iloc[2], ols.pvalues.iloc[2]]
    assert list(fit.loc["a", ["effect", "low", "high", "p"]]) == pytest.approx(expected)
    assert fit.loc["empty"].drop("n").isna().all()


def test_equal_variances_give_an_infinite_prior():
    prior = variance_prior(np.full(10, 2.0), 5)
    assert prior.df == np.inf
    assert prior.shrink(np.array([9.0]), 5) == 2
