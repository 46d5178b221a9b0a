import numpy as np
import pandas as pd
import pytest
from scipy import stats
from tests.calibration.enrichment import cohort, rates

from adniflow.enrichment import ProteinTest, filter_sets, gene_set_test, validated_sets
from adniflow.enrichment.nulls import StoredNull, permutation_count, write_blocks
from adniflow.enrichment.summary import detectable_shift
from adniflow.enrichment.trials import null_summary, power_summary, roc_curves, run_trials
from adniflow.stats.draws import Draws


@pytest.mark.parametrize(
    "scenario",
    [
        "main: age loadings ±0.63, partial correlation 0.8",
        "sex: correlation 0.1 in women, 0.7 in men",
        "main: correlation 0.5, gaps in cases",
    ],
)
def test_error_rate_is_consistent_with_five_percent(scenario):
    rejected = round(200 * rates(scenario, 200, permutations=39)[2])
    assert stats.binomtest(rejected, 200, 0.05).pvalue > 0.01


def test_a_curved_age_effect_fools_only_the_published_test():
    _, published, validated = rates("age: correlation 0.5 with age, curved risk", 60, 39)
    assert published > 0.4
    assert validated < 0.14


def test_the_coding_of_sex_does_not_change_the_validated_test():
    proteins, outcome, covariates = cohort(np.random.default_rng(0), shared_part=(0.7, 0.1))
    first, second = (
        gene_set_test(proteins, outcome, coded, {"all": proteins.columns}, "sex", permutations=199)
        for coded in (covariates, covariates.assign(sex=1 - covariates["sex"]))
    )
    assert first["p"][0] == second["p"][0]


def test_sets_that_share_their_driver_are_one_finding():
    rng, outcome = np.random.default_rng(0), pd.Series(np.arange(200) % 2)
    proteins = pd.DataFrame(rng.normal(size=(200, 15)), columns=list("abcdefghijklmno"))
    proteins[["a", "k"]] += 1.5 * outcome.to_numpy()[:, None]
    named = {"one": "abcde", "same": "afghij", "other": "klmno"}
    table = gene_set_test(proteins, outcome, proteins[[]], named, permutations=199)
    assert list(table["driver"]) == ["a", "a", "k"]
    assert table["group"][0] == table["group"][1] != table["group"][2]
    assert (table["p_fwer"] == 1 / 200).all()
    without = filter_sets({"rest": "bcde"}, proteins.columns, 1)
    test = ProteinTest(proteins, outcome, proteins[[]]).validated()
    null = [test.shuffled(Draws(1, "enrichment", range(199)).permutations(200))]
    assert table["p_without_driver"][0] == validated_sets(without, test.observed(), null)["p"][0]


@pytest.mark.parametrize("test", ["main", "sex", "age"])
def test_twelve_perfectly_separated_mice_give_finite_flagged_results(test):
    rng, outcome = np.random.default_rng(0), pd.Series(np.arange(12) < 6, dtype=float)
    proteins = pd.DataFrame(rng.normal(size=(12, 5)) + 20 * outcome.to_numpy()[:, None])
    proteins = proteins.rename(columns=str)
    covariates = pd.DataFrame({"sex": np.arange(12) % 2, "age": rng.normal(size=12)})
    model = ProteinTest(proteins, outcome, covariates, test).validated()
    assert model.observed()["separated"].all()
    assert np.isfinite(model.firth()).all(axis=None)
    sets = gene_set_test(proteins, outcome, covariates, {"s": "01234"}, test, permutations=99)
    assert np.isfinite(sets[["score", "z", "p", "q", "p_fwer"]]).all(axis=None)
    assert (sets["p"][0] <= 0.05) == (test == "main")


def test_stored_blocks_come_back_by_label_across_shards(tmp_path):
    paths = [tmp_path / name for name in "abc"]
    write_blocks([("age", np.zeros((2, 1))), ("age at draw", np.ones((2, 1)))], paths[0])
    write_blocks([], paths[1])
    write_blocks([("age", np.full((2, 2), 2.0))], paths[2])
    assert np.hstack(list(StoredNull(paths, "age"))).tolist() == [[0, 2, 2]] * 2


@pytest.mark.parametrize(("given", "expected"), [(99, 990), (5000, 20_000), (50_000, 50_000)])
def test_validated_permutations_follow_the_published(given, expected):
    settings = {"permutations": given, "validated_permutations": None}
    assert permutation_count(settings, "validated") == expected


def test_the_detectable_shift_is_found_four_times_in_five():
    shift = detectable_shift(pd.Series(np.arange(100) < 40), sets=50)
    z = np.random.default_rng(0).normal(shift / np.sqrt(1 / 40 + 1 / 60), 1, (20_000, 5))
    assert (stats.chi2.sf((z**2).sum(axis=1), 5) < 0.001).mean() == pytest.approx(0.8, abs=0.01)


def test_simulations_find_causal_sets_and_few_others():
    trials = run_trials(Draws(1, "trials", range(24)), permutations=39)
    power = power_summary(trials, roc_curves(trials))
    assert len(power) == 12
    assert (power["auc"] > 0.7).all()
    assert power["fpr"].mean() < 0.08
    assert null_summary(trials)["fpr"][0] < 0.12
