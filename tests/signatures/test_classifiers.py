import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.metrics import matthews_corrcoef, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from adniflow.signatures import trees
from adniflow.signatures.entropy import CUT
from adniflow.signatures.permutation import discriminate
from adniflow.signatures.scores import ROC_GRID, accuracy, intervals, roc_curve


def data(seed, features=5):
    rng, is_case = np.random.default_rng(seed), np.arange(300) % 3 == 0
    values = rng.normal(size=(300, features)) + rng.normal(size=(300, 1)) / 2
    values = (values + is_case[:, None] * rng.random(features)) * rng.uniform(1, 3, features)
    return values[:150], is_case[:150], values[150:]


@pytest.mark.parametrize("seed", range(5))
def test_boosting_calls_as_scikit_learn_does(seed):
    known, is_case, unknown = data(seed)
    theirs = AdaBoostClassifier(n_estimators=10, random_state=0).fit(known, is_case)
    np.testing.assert_array_equal(
        trees.boosting(known, is_case, unknown) > 0, theirs.predict(unknown)
    )


def test_a_large_forest_votes_as_scikit_learns_does(monkeypatch):
    known, is_case, unknown = data(0, features=9)
    monkeypatch.setattr(trees, "TREES", 4000)
    ours = trees.forest(known, is_case, unknown, np.random.default_rng(0))
    theirs = RandomForestClassifier(500, random_state=0).fit(known, is_case).predict_proba(unknown)
    variance = ours * (1 - ours) * (1 / 500 + 1 / 4000)  # of the gap between two such forests
    assert 0.7 < np.mean((ours - theirs[:, 1]) ** 2) / variance.mean() < 1.4


@pytest.mark.parametrize("features", [1, 7])
def test_the_discriminant_calls_as_scikit_learn_does(features):
    known, is_case, unknown = data(1, features)
    cuts, called = np.zeros(features, CUT), np.zeros((1, len(unknown)), bool)
    cuts["first"] = range(features)
    sides = known.T.copy(), unknown.T.copy()
    discriminate(*sides, cuts, 0, np.array([0, features]), is_case[None], called)
    model = make_pipeline(StandardScaler(), LinearDiscriminantAnalysis("lsqr", 0.1))
    np.testing.assert_array_equal(called[0], model.fit(known, is_case).predict(unknown))


def test_measures_match_scikit_learn_with_ties_and_weights():
    rng, is_case = np.random.default_rng(0), np.arange(90) < 30
    scores, weights = (rng.normal(size=90) + is_case).round(), rng.integers(0, 4, 90)
    calls = np.array([scores > 0, scores > 1])
    found = accuracy(is_case, calls, scores, weights)
    assert found["auc"][0] == pytest.approx(roc_auc_score(is_case, scores, sample_weight=weights))
    each = [matthews_corrcoef(is_case, row, sample_weight=weights) for row in calls]
    assert found["mcc"][0] == pytest.approx(np.mean(each))
    area = np.trapezoid(roc_curve(is_case, scores), ROC_GRID)
    assert area == pytest.approx(roc_auc_score(is_case, scores), abs=0.005)


def test_the_interval_of_auc_on_noise_has_the_width_of_the_rank_test():
    rng, is_case = np.random.default_rng(0), np.arange(600) < 200
    scores = rng.normal(size=600)
    found = intervals(is_case, scores[None] > 0, scores, rng)
    expected = 2 * 1.96 * np.sqrt(601 / (12 * 200 * 400))
    assert found["auc_high"] - found["auc_low"] == pytest.approx(expected, rel=0.1)
