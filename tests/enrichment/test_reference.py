from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from tests.support import shared

from adniflow.enrichment import (
    ProteinTest,
    filter_sets,
    published_sets,
    rotation_tests,
    validated_sets,
)
from adniflow.enrichment.effects import signed_effects
from adniflow.sources.gene_sets import read_gene_sets


def reference(name, **options):
    return pd.read_csv(shared(f"reference/enrichment/csf_{name}.csv"), **options)


@pytest.mark.parametrize("model", ["main", "sex", "age"])
def test_statistics_and_exceedance_counts_match_r(model):
    data = reference("input", index_col="id")
    test = ProteinTest(data.iloc[:, 4:], data["y"], data[["sex", "age", "apoe4"]], model)
    observed = test.observed()
    proteins = reference("expected_proteins").query("model == @model")
    for ours, theirs, tolerance in [
        ("statistic", "lambda", 1e-5),
        ("statistic", "lambda_authors", 2e-4),
        ("deviance", "lrt_raw", 1e-5),
        ("bartlett", "bartlett", 1e-5),
        ("coefficient", "coef", 1e-4),
        ("se", "se", 1e-4),
        ("rao", "score", 1e-5),
    ]:
        np.testing.assert_allclose(observed[ours], proteins[theirs], atol=tolerance, rtol=0)

    shuffles = reference("permutations", header=None).to_numpy(np.int32).copy()
    raw, residual = test.shuffled(shuffles), replace(test, residual=True).shuffled(shuffles)
    permuted = reference("expected_permuted").query("model == @model")
    cells = data.columns[4:].get_indexer(permuted["protein"]), permuted["perm_index"]
    np.testing.assert_allclose(raw[cells], permuted["lambda_raw_perm"], atol=1e-5)
    np.testing.assert_allclose(residual[cells], permuted["lambda_residual_perm"], atol=1e-5)

    every_set = read_gene_sets([shared("data/msigdb_v6_trimmed/csf_panels.v6.1.gmt")])
    sets = filter_sets(every_set, data.columns[4:])
    assert list(sets["set"]) == list(read_gene_sets([shared("reference/enrichment/csf_sets.gmt")]))
    expected = reference("expected_sets").query("model == @model")
    published, validated = (
        published_sets(sets, observed, [raw]),
        validated_sets(sets, observed, np.array_split(residual, 3, axis=1)),
    )
    np.testing.assert_allclose(published["score"], expected["es"], atol=1e-4)
    legible = (expected["p_chisq_authors"] > 1e-10).to_numpy()
    np.testing.assert_allclose(
        published["p_chisq"][legible], expected["p_chisq_authors"][legible], rtol=1e-4
    )
    authors = expected["count_authors"].notna().to_numpy()
    assert list((published["p"][authors] * 20 - 1).round()) == list(
        expected["count_authors"][authors]
    )
    for p, count in [
        (published["p"], "count_raw"),
        (validated["p"], "count_residual"),
        (validated["p_fwer"], "count_maxt"),
    ]:
        np.testing.assert_array_equal((p * 20 - 1).round(), expected[count])


@pytest.mark.parametrize("seed", range(5))
def test_factor_interaction_with_gaps_matches_statsmodels(seed):
    rng = np.random.default_rng(seed)
    data = pd.DataFrame({"y": rng.integers(0, 2, 90), "site": rng.choice(list("abc"), 90)})
    data["g"] = np.where(rng.random(90) < 0.15, np.nan, rng.normal(size=90))
    test = ProteinTest(data[["g"]], data["y"], data[["site"]], "site")
    small, large = (sm.Logit.from_formula(f"y ~ site {op} g", data).fit(disp=0) for op in "+*")
    assert test.degrees_of_freedom == 2
    assert test.observed()["deviance"][0] == pytest.approx(2 * (large.llf - small.llf), abs=1e-6)


def test_rotation_tests_match_limma():
    data, expected = reference("input", index_col="id"), reference("expected_limma_sets")
    named = read_gene_sets([shared("reference/enrichment/csf_sets.gmt")])
    sets = filter_sets(named, data.columns[4:]).iloc[expected["set_row"]]
    parts = data.iloc[:, 4:], data["y"], data[["sex", "age", "apoe4"]]
    found = rotation_tests(*parts, sets, 4999, np.random.default_rng(0))
    for ours, theirs in [
        ("roast_mean", "roast_mean_mixed"),
        ("roast_directional", "roast_mean_twosided"),
        ("roast_msq", "roast_msq_mixed"),
    ]:
        p = expected[theirs].to_numpy()
        assert (abs(found[ours] - p) <= 4 * np.sqrt(p * (1 - p) * 2 / 5000) + 0.001).all(), ours
    assert np.corrcoef(found["romer_style"], expected["romer_mixed"])[0, 1] > 0.95


def test_twelve_mice_match_the_linear_program_and_brglm():
    data = pd.read_csv(shared("reference/enrichment/mouse12_input.csv"))
    expected = pd.read_csv(shared("reference/enrichment/mouse12_expected.csv"))
    test = ProteinTest(data.iloc[:, 4:], data["y"], data[["sex", "age"]])
    observed, firth, separated = test.observed(), test.firth(), expected["separated"] == 1
    assert list(observed["separated"]) == list(separated)
    assert np.isfinite(observed["statistic"]).all()
    assert list(observed["coefficient"].isna()) == list(separated)
    for ours, theirs, tolerance in [
        (observed["deviance"], expected["lrt_raw"], 1e-4),
        (observed["statistic"][~separated], expected["lambda_authors"][~separated], 1e-2),
        (firth["firth_coefficient"], expected["firth_coef"], 1e-4),
        (firth["firth_statistic"], expected["firth_lrt"], 1e-4),
        (signed_effects(test)["t"], expected["t_ols"], 1e-6),
    ]:
        np.testing.assert_allclose(ours, theirs, atol=tolerance, rtol=0)


def test_firth_with_gaps_equals_firth_on_the_observed_rows():
    rng = np.random.default_rng(0)
    data = pd.DataFrame({"y": np.arange(40) % 2, "x": rng.normal(size=40)})
    data["g"] = np.where(np.arange(40) < 7, np.nan, rng.normal(size=40) + data["y"])
    gappy, whole = (
        ProteinTest(rows[["g"]], rows["y"], rows[["x"]]).firth() for rows in (data, data.dropna())
    )
    np.testing.assert_allclose(gappy, whole, atol=1e-5)
