import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats
from tests.support import shared

from adniflow.rare_variants.cohorts import Sample
from adniflow.rare_variants.conversion import carrier_curves, conversion_models
from adniflow.rare_variants.followed import correlated
from adniflow.rare_variants.null import NullModel
from adniflow.rare_variants.regression import explained, fit_logistic, score_tests
from adniflow.rare_variants.survival import fit_cox

COVARIATES = ["age", "sex", "apoe4", "educ", "pc1", "pc2"]


def reference(name):
    return pd.read_csv(shared(f"reference/rare-variants/models/{name}.csv"))


def reference_sample():
    data = reference("data")
    return data, Sample("adni", data.rename(columns={"case": "outcome"}), data[COVARIATES])


def test_logistic_fits_match_r():
    (data, sample), coefficients = reference_sample(), reference("expected_logistic_coef")
    design = np.column_stack([np.ones(len(data)), data[COVARIATES]])
    fit = fit_logistic(sample.outcome, design, data[["score"]].to_numpy().T)
    np.testing.assert_allclose(fit.coefficients[0], coefficients["beta"], rtol=1e-5)
    np.testing.assert_allclose(fit.variances[0] ** 0.5, coefficients["se"], rtol=1e-3)
    baseline, extended = reference("expected_logistic_fit").itertuples()
    assert fit.log_likelihood[0] == pytest.approx(extended.loglik, rel=1e-5)
    row = score_tests(data[["score"]].to_numpy(), sample.tested, sample.null).iloc[0]
    assert row["beta"] == pytest.approx(
        coefficients["beta"].iloc[-1] * data["score"].std(), rel=1e-5
    )
    assert row["p"] == pytest.approx(coefficients["p"].iloc[-1], rel=1e-3)
    assert row["p_lr"] == pytest.approx(extended.lrt_p, rel=1e-3)
    for name, value in explained(sample.null).items():
        expected = getattr(baseline, name), getattr(extended, name)
        assert (value, row[name]) == pytest.approx(expected, rel=1e-5)


def test_a_continuous_outcome_gets_least_squares():
    rng = np.random.default_rng(0)
    score, outcome = rng.normal(size=(2, 50))
    null = NullModel.fit(outcome, np.ones((50, 1)))
    row = score_tests(score[:, None], np.ones(50, bool), null).iloc[0]
    line = stats.linregress(score / score.std(ddof=1), outcome)
    expected = line.slope, line.stderr, line.pvalue, line.rvalue**2
    np.testing.assert_allclose(row[["beta", "se", "p", "nagelkerke"]], expected)


def test_constant_and_separating_scores_get_sound_p_values():
    outcome = np.arange(60) % 2.0
    scores = np.column_stack([np.zeros(60), np.ones(60), outcome])
    table = score_tests(scores, np.ones(60, bool), NullModel.fit(outcome, np.ones((60, 1))))
    expected = [1, 1, stats.chi2.sf(120 * np.log(2), 1)]
    np.testing.assert_allclose(table["p_lr"], expected, rtol=1e-4)


@pytest.mark.parametrize("seed", range(6))
def test_skewed_scores_reach_the_maximum_likelihood(seed):
    rng = np.random.default_rng(seed)
    score, design = rng.lognormal(0, 3, 80), np.ones((80, 1))
    outcome = (rng.random(80) < 0.1 + 0.5 * (score > 20)) * 1.0

    def loss(beta):
        return np.logaddexp(0, (1 - 2 * outcome) * (beta[0] + beta[1] * score / score.std())).sum()

    found = fit_logistic(outcome, design, score[None]).log_likelihood[0]
    assert found == pytest.approx(-optimize.minimize(loss, [0, 0]).fun, abs=1e-4)


def test_cox_models_match_r():
    data = reference("data")
    for (_, ties), rows in reference("expected_cox").groupby(["model", "ties"]):
        terms = data[rows["term"]].to_numpy(float)
        fit = fit_cox(data["months"].to_numpy(), data["event"].to_numpy(), terms, ties)
        np.testing.assert_allclose(fit.beta, rows["beta"], rtol=1e-5)
        np.testing.assert_allclose([fit.se, fit.p], rows[["se", "p"]].T, rtol=1e-3)
        np.testing.assert_allclose(fit.log_likelihood, rows["loglik"], rtol=1e-5)
        np.testing.assert_allclose(fit.concordance, rows["concordance"], rtol=1e-5)


def test_the_conversion_tables_match_r():
    data, sample = reference_sample()
    carrier, cox = (
        data["carrier"].to_numpy(bool),
        reference("expected_cox").query("ties == 'efron'"),
    )
    table = conversion_models(sample, carrier, {"signed": data["score"].to_numpy()}, "efron")
    own = table[table["term"].isin(["carrier", "score"])]
    expected = cox[cox["term"].isin(["carrier", "score"])]
    powers = np.array([[1], [1], [data["score"].std()]])
    limits = expected[["hr_low", "hr_high"]] ** powers
    np.testing.assert_allclose(own[["low", "high"]][:3], limits, rtol=1e-3)
    assert own["n"].tolist() == [439, 439, 439, data["case"].sum()]
    assert own["p_log_rank"][0] == pytest.approx(reference("expected_logrank")["p"][0], rel=1e-3)
    curves = carrier_curves(sample, carrier).eval("carrier = (group == 'carriers') * 1")
    both = reference("expected_km").merge(curves, "left", ["carrier", "months"])
    np.testing.assert_allclose(both[["at_risk_y", "survival_y"]], both[["at_risk_x", "survival_x"]])


def test_a_few_carriers_without_events_get_no_curve_and_no_hazard_ratio():
    data, sample = reference_sample()
    carrier = np.isin(np.arange(len(data)), np.flatnonzero(data["event"] == 0)[:3])
    assert set(carrier_curves(sample, carrier)["group"]) == {"non-carriers"}
    table = conversion_models(sample, carrier, {}, "efron")
    assert (table["hazard_ratio"].isna() == (table["term"] == "carrier")).all()


def test_a_gene_is_reported_with_those_that_could_stand_in_for_it():
    one, other = np.random.default_rng(0).normal(size=(2, 100))
    scores = np.column_stack([one, other, -3 * one, one + 0.2 * other, np.ones(100)])
    assert correlated(scores, np.ones(100, bool), np.array([0, 1]), np.array(list("ABCDE"))) == [
        "C;D",
        "",
    ]
