import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from tests.support import shared

from adniflow.enrichment import ProteinTest, filter_sets, published_sets, validated_sets
from adniflow.sources.gene_sets import read_gene_sets


def reference(name, **options):
    return pd.read_csv(shared(f"reference/enrichment/csf_{name}.csv"), **options)


@pytest.mark.parametrize("model", ["main", "sex", "age"])
def test_statistics_and_exceedance_counts_match_r(model):
    data = reference("input", index_col="id")
    test = ProteinTest(data.iloc[:, 4:], data["y"], data[["sex", "age", "apoe4"]], model)
    observed = test.observed()
    proteins = reference("expected_proteins").query("model == @model")
    np.testing.assert_allclose(observed["statistic"], proteins["lambda"], atol=1e-5)
    np.testing.assert_allclose(observed["bartlett"], proteins["bartlett"], atol=1e-5)

    shuffles = reference("permutations", header=None).to_numpy(np.int32).copy()
    raw, residual = (test.shuffled(shuffles, residual=flag) for flag in (False, True))
    permuted = reference("expected_permuted").query("model == @model")
    cells = data.columns[4:].get_indexer(permuted["protein"]), permuted["perm_index"]
    np.testing.assert_allclose(raw[cells], permuted["lambda_raw_perm"], atol=1e-5)
    np.testing.assert_allclose(residual[cells], permuted["lambda_residual_perm"], atol=1e-5)

    every_set = read_gene_sets([shared("data/msigdb_v6_trimmed/csf_panels.v6.1.gmt")])
    sets = filter_sets(every_set, data.columns[4:])
    assert list(sets["set"]) == list(read_gene_sets([shared("reference/enrichment/csf_sets.gmt")]))
    expected = reference("expected_sets").query("model == @model")
    published, validated = (
        published_sets(sets, observed, raw, 1),
        validated_sets(sets, observed, residual),
    )
    np.testing.assert_allclose(published["score"], expected["es"], atol=1e-4)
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
