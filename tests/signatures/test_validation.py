from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from tests.signatures.cohorts import SETTINGS, invented_study

from adniflow.signatures import nested_accuracy
from adniflow.signatures.accuracy import gather, permutation_tests
from adniflow.signatures.evaluations import Evaluation, further_evaluations, main_evaluations
from adniflow.signatures.nested import Evaluator
from adniflow.signatures.permutation import fold_counts, labellings, permutation_counts
from adniflow.signatures.published import select_all
from adniflow.signatures.selection import Method

ADNI = {"control": 24, "progressor": 45, "mci_other": 30, "ad": 32}


def evaluator(study, **settings):
    return Evaluator(study, Method(), select_all(study, SETTINGS | settings)["members"])


def main_only(study):
    study.contrasts, study.apoe = [study.main], ()
    return study


def test_on_noise_of_the_papers_shape_only_the_published_protocol_finds_accuracy():
    rows = []
    for seed in range(6):
        study = main_only(invented_study({"control": 54, "case": 163}, 146, seed))
        evaluations = list(main_evaluations(study, ["differences"]))
        rows.append(gather([evaluator(study).shard(evaluations)])["evaluations"])
    found = pd.concat(rows)
    assert found["mcc_published"].mean() > 0.2
    assert abs(found["mcc_nested"].mean()) < 0.06  # a run's standard deviation is about 0.06


def test_on_noise_the_permutation_p_is_uniform():
    settings, p = SETTINGS | {"families": ["differences"], "permutations": 19}, []
    for seed in range(80):
        study = main_only(invented_study({"control": 20, "case": 30}, 30, seed))
        tests, _ = permutation_tests(study, ["differences"], permutation_counts(study, settings))
        p.append(tests["p"][0])
    assert stats.chisquare(np.histogram(p, np.linspace(0.01, 1.01, 5))[0]).pvalue > 0.01


def test_a_planted_signature_is_recovered_and_holds_up():
    study = invented_study({"control": 50, "case": 70}, 30, effect=1.6)
    members = select_all(study, SETTINGS)["members"].query("contrast == 'control_vs_case'")
    assert {"a0", "a1", "a2"} <= set(members.query("features == 'analytes'")["feature"])
    found = nested_accuracy(study.cohort.features, study.main.is_case, permutations=99)
    assert list(found["p"]) == [0.01, 0.01]
    assert found["auc_low"][0] < stats.norm.cdf(1.6 * np.sqrt(3 / 2)) < found["auc_high"][0]


@pytest.mark.parametrize("features", ["analytes", "differences", "best_by_p_like_differences"])
@pytest.mark.parametrize("changes", [False, True])
def test_nothing_about_a_held_out_person_reaches_their_folds_model(features, changes):
    study = invented_study(ADNI, effect=1.5)
    study.month12.iloc[24:69, 4:7] += 0.08
    study.month12.iloc[:, 4] += 0.07  # near the limit of stability
    contrast = study.changes("control", "progressor") if changes else study.main
    held = contrast.folds(study.seed) == 0
    run = evaluator(study).run(Evaluation("", contrast, features, contrast), nested=True)

    values = contrast.sample.panel.values.copy()
    values[np.flatnonzero(held)[1:]] += 50
    panel = replace(contrast.sample.panel, values=values)
    source = replace(contrast, sample=replace(contrast.sample, panel=panel))
    flipped = replace(source, sample=replace(source.sample, is_case=contrast.is_case ^ held))
    again = evaluator(study).run(Evaluation("", flipped, features, source), nested=True)
    assert len(run.chosen[0])
    assert list(again.chosen[0].names(study.names)) == list(run.chosen[0].names(study.names))
    assert again.odds[0] == pytest.approx(run.odds[0], abs=1e-9)


def test_month_12_flatters_models_that_saw_the_person_at_baseline():
    study = invented_study({"control": 50, "progressor": 60}, 40)
    later = study.at_month12(study.main)
    evaluation = Evaluation("S21", study.main, "all_analytes", study.main, "month12", later)
    (row,) = evaluator(study).tables(evaluation)["evaluations"].itertuples()
    assert row.cases == (~study.people["converted_by_m12"][50:-3]).sum()
    assert row.mcc_published > 0.5 and abs(row.mcc_nested) < 0.25


def test_shuffles_keep_each_folds_classes_and_depend_only_on_their_index():
    contrast = invented_study(ADNI).main
    folds = contrast.folds(1)
    labels = labellings(contrast.is_case, folds, 1, range(30))
    np.testing.assert_array_equal(labels[0], contrast.is_case)
    np.testing.assert_array_equal(
        labels[20:], labellings(contrast.is_case, folds, 1, range(20, 30))
    )
    assert len({tuple(np.bincount(folds, row)) for row in labels}) == 1
    assert len({tuple(row) for row in labels}) == 30


def test_sharing_a_screen_with_and_without_apoe_changes_nothing():
    study = invented_study(ADNI, effect=1)
    samples = [contrast.sample for contrast in study.with_and_without_apoe(study.main)]
    folds = study.main.folds(1)
    rest = (
        "differences",
        Method(3),
        folds == 0,
        labellings(study.main.is_case, folds, 1, range(500)),
    )
    together = fold_counts(samples, *rest)
    assert (together[0] != together[1]).any()
    np.testing.assert_array_equal(together[1], fold_counts(samples[1:], *rest)[0])


def test_shards_add_up_to_the_whole():
    study = invented_study({"control": 5, "case": 8}, effect=2)
    parts = [permutation_counts(study, SETTINGS, shard, 25) for shard in range(25)]
    np.testing.assert_array_equal(sum(parts), permutation_counts(study, SETTINGS))
    evaluations = list(main_evaluations(study, ["analytes"]))
    whole, split = (
        gather([evaluator(study).shard(evaluations, i, n) for i in range(n)]) for n in (1, 3)
    )
    pd.testing.assert_frame_equal(whole["evaluations"], split["evaluations"])


def test_adni_gets_every_evaluation_and_no_transfer_tests_someone_it_learnt_from():
    study = invented_study(ADNI)
    settings = SETTINGS | {"families": ["analytes", "differences", "sums"]}
    wanted = [
        *main_evaluations(study, settings["families"]),
        *further_evaluations(study, settings, []),
    ]
    assert {x.item for x in wanted} >= {f"S{i}" for i in range(8, 25) if i != 17}
    assert len({tuple(x.labels().values())[1:] for x in wanted}) == len(wanted)
    for x in wanted:
        assert x.protocol != "transfer" or not set(x.sample.rows) & set(x.target.rows)
