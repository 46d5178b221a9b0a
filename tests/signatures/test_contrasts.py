import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.multicomp import pairwise_tukeyhsd
from tests.signatures.cohorts import SETTINGS, invented_study
from tests.support import ROOT

from adniflow.signatures import univariate
from adniflow.signatures.heat_maps import HeatMap
from adniflow.signatures.known import KnownLists
from adniflow.signatures.ordering import correlation_distance, shortest_order
from adniflow.signatures.published import select_all
from adniflow.signatures.splits import balanced_halves
from adniflow.tables.results import read_result

ADNI = {"control": 40, "progressor": 120, "mci_other": 30, "ad": 60}


def test_matching_keeps_the_smaller_class_and_its_sexes_and_ages():
    study = invented_study(ADNI)
    study.people.iloc[:40, 1] -= (study.people["age"][:40] - 60) / 2
    controls, cases = (
        x for _, x in study.people.iloc[study.matched(study.main).rows].groupby("group")
    )
    assert len(controls) == len(cases) == 40
    assert sorted(controls["sex"]) == sorted(cases["sex"])
    assert abs(controls["age"].mean() - cases["age"].mean()) < 1.5


def test_halves_are_balanced_on_class_and_genotype():
    study = invented_study(ADNI)
    people, is_case = study.people.iloc[study.main.rows], study.main.is_case
    test = balanced_halves(people, is_case, np.random.default_rng(0), ("apoe", "sex", "age"))
    assert (test[is_case].sum(), test[~is_case].sum()) == (60, 20)
    counts = pd.crosstab([is_case, people["apoe"]], test)
    assert (counts[True] - counts[False]).abs().max() <= 2


def test_changes_are_in_logs_and_analytes_that_drift_in_controls_are_dropped():
    study = invented_study(ADNI)
    study.month12.iloc[40:160, 3:6] += 0.15
    study.month12["a4"] += np.log10(1.3)
    study.analytes.loc["a5", "logged"] = False
    logged = study.month12["a5"] - study.cohort.features["a5"]
    for visit in (study.cohort.features, study.month12):
        visit["a5"] = 10 ** visit["a5"]
    change = study.changes("control", "progressor")
    np.testing.assert_allclose(change.sample.panel.values[:, 5], logged.iloc[change.rows])
    passing = select_all(study, SETTINGS)["filter"].query("contrast == @change.name")
    assert set(passing.query("features == 'analytes'")["feature"]) == {"a3", "a5"}
    assert not passing["feature"].str.contains("a4").any()


def test_inseparable_pairs_are_treated_as_in_the_paper_unless_told_otherwise():
    study = invented_study(ADNI, effect=1.2)
    study.cohort.features.iloc[:40, 3:8] -= 0.24
    study.cohort.features.iloc[[40, -1]] = study.cohort.features.iloc[[0, 0]].to_numpy()
    paper, capped = (
        select_all(study, SETTINGS | {"inseparable": x})["signatures"]
        .query("features == 'analytes'")
        .set_index("contrast")["treatment"]
        for x in ("paper", "cap")
    )
    names = ["control_vs_progressor", "control_vs_progressor_without_apoe", "control_vs_ad"]
    assert list(paper[names]) == ["cap", "fixed", "prune"]
    assert set(capped) == {"cap"}


def test_welch_matches_scipy_with_gaps():
    rng, is_case = np.random.default_rng(0), np.arange(40) < 15
    values = np.where(rng.random((40, 6)) < 0.1, np.nan, rng.normal(size=(40, 6)))
    expected = stats.ttest_ind(
        values[is_case], values[~is_case], equal_var=False, nan_policy="omit"
    )
    np.testing.assert_allclose(univariate.welch(values, is_case)["p"], expected.pvalue)


def test_an_analyte_beside_its_partner_is_tested_as_by_least_squares():
    (values, partner), is_case = np.random.default_rng(0).normal(size=(2, 30)), np.arange(30) < 12
    values += partner + is_case
    expected = OLS(values, np.column_stack([np.ones(30), partner, is_case])).fit().pvalues[2]
    assert univariate.beside_partner(values, partner, is_case) == pytest.approx(expected)


def test_imbalance_of_undetectable_readings_matches_scipy():
    counts = {"group": ["control", "ad"], "n": [50, 80], "undetectable": [5, 30]}
    (row,) = univariate.undetectable(
        pd.DataFrame(counts).assign(feature="x", kept=False)
    ).itertuples()
    assert (row.control, row.ad) == (0.1, 0.375)
    assert row.p == pytest.approx(stats.chi2_contingency([[5, 45], [30, 50]], False).pvalue)


def test_apoe_by_genotype_skips_and_hides_small_groups():
    study = invented_study({"control": 60, "case": 8})
    study.people.iloc[:3, 3] = "2/2"
    means, tests = univariate.apoe_by_genotype(study)
    assert (means["mean"].isna() == (means["n"] < 5)).all() and means["mean"].isna().any()
    expected = pairwise_tukeyhsd(study.cohort.features["a0"][3:], study.people["apoe"][3:]).pvalues
    np.testing.assert_allclose(tests.query("group == 'all' and test == 'Tukey'")["p"], expected)


def test_the_papers_analytes_are_found_under_cut_headers_and_lookalikes_are_not():
    files = (ROOT / f"resources/signature_{name}.tsv" for name in ("analytes", "lists"))
    expected = {
        "ApoE": "Apolipoprotein E (Apo E)",
        "BNP": "Brain Natriuretic Peptide  (BNP) (pg/ml)",
        "HB-EGF": "Heparin-Binding EGF-Like Growth Factor (",
        "IGFBP-2": "Insulin-like Growth Factor-Binding Prote",
        "MMP-9": "Matrix Metalloproteinase-9 (MMP-9)",
        "PARC": "Pulmonary and Activation-Regulated Chemo",
        "ANG-2": "ANGPT2",
    }
    others = [
        "Matrix Metalloproteinase-9, total (MMP-9",
        "Macrophage Inflammatory Protein-1 beta (",
        "Epidermal Growth Factor Receptor (EGFR)",
        "TNF-Related Apoptosis-Inducing Ligand Re",
    ]
    genes = pd.Series(None, [*others, *expected.values()], dtype="str")
    known = KnownLists(*map(read_result, files))
    assert known.locate(genes) == expected
    assert not known.features(genes)
    whole = pd.Series(None, known.spellings["gene"], dtype="str")
    assert "APOE|NPPB" in known.features(whole)["paper_5a"].names(whole.index)
    assert len(known.features(whole)["ray_2007"]) == 18


def test_ordering_recovers_a_shuffled_gradient():
    angles = np.random.default_rng(0).uniform(0, 2.5, 60)
    rows = np.cos(angles[:, None] + np.linspace(0, 2 * np.pi, 8, endpoint=False))
    steps = np.diff(angles[shortest_order(correlation_distance(rows))])
    assert (steps > 0).all() or (steps < 0).all()


@pytest.mark.parametrize("controls", [4, 14])
def test_a_shared_heat_map_averages_five_or_more_people_of_one_class(controls):
    is_case = np.arange(31) >= controls
    shared = HeatMap("", [], np.eye(31), is_case).averaged()
    assert 0 < shared.z.max() <= 1 / 5
    np.testing.assert_allclose(is_case @ shared.z, shared.is_case)
