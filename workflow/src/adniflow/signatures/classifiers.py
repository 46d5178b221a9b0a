"""Ten classifiers, which stand in for the paper's ten from WEKA, and a penalised baseline.

Each function takes people x features, and returns its calls (classifiers x people) and a
logistic model's log odds for the `unknown` people.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import sklearn
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from adniflow.signatures.features import Labels, Values
from adniflow.signatures.splits import stratified_folds
from adniflow.signatures.trees import boosting, forest
from adniflow.stats.draws import generator

TEN = (
    "naive Bayes", "linear discriminant", "logistic", "linear SVM", "radial SVM", "perceptron",
    "nearest neighbours", "tree", "boosting", "forest",
)  # fmt: skip
_INVERSE_PENALTIES = (0.001, 0.01, 0.1, 1.0)


def ten_classifiers(
    known: Values, is_case: Labels, unknown: Values, seed: int
) -> tuple[Labels, Values]:
    known, unknown = _standardised(known, unknown)
    rng = generator(seed, "signature classifiers")
    state, logistic = int(rng.integers(2**31)), LogisticRegression()
    estimators = (
        GaussianNB(),
        LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.1),
        logistic,
        SVC(kernel="linear"),
        SVC(),
        MLPClassifier((8,), solver="lbfgs", alpha=1, max_iter=50, random_state=state),
        KNeighborsClassifier(min(5, len(known))),
        DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2, random_state=state),
    )
    with _unchecked():
        calls = [estimator.fit(known, is_case).predict(unknown) for estimator in estimators]
    calls += [boosting(known, is_case, unknown) > 0, forest(known, is_case, unknown, rng) > 0.5]
    return np.array(calls), unknown @ logistic.coef_[0] + logistic.intercept_[0]


def penalised_logistic(
    known: Values, is_case: Labels, unknown: Values, seed: int
) -> tuple[Labels, Values]:
    """Ridge logistic regression, its penalty chosen by deviance in three inner folds."""
    known, unknown = _standardised(known, unknown)
    if known.shape[1] > len(known):  # the solution lies in the span of the training people
        axes = np.linalg.svd(known, full_matrices=False).Vh.T
        known, unknown = known @ axes, unknown @ axes
    folds = stratified_folds(is_case, generator(seed, "signature inner folds"), 3)
    loss = np.zeros(len(_INVERSE_PENALTIES))
    with _unchecked():
        for fold in np.unique(folds):
            test, model = folds == fold, LogisticRegression(warm_start=True)
            for i, inverse in enumerate(_INVERSE_PENALTIES):
                model.set_params(C=inverse).fit(known[~test], is_case[~test])
                odds = model.decision_function(known[test])
                loss[i] += np.logaddexp(0, np.where(is_case[test], -odds, odds)).sum()
        model = LogisticRegression(C=_INVERSE_PENALTIES[loss.argmin()]).fit(known, is_case)
        odds = model.decision_function(unknown)
    return odds[None] > 0, odds


def logistic_terms(known: Values, is_case: Labels) -> tuple[float, Values]:
    """Return the intercept and coefficients of the ten's logistic model, on the scale given."""
    if not known.shape[1]:
        return float(np.log(is_case.sum() / (~is_case).sum())), np.empty(0)
    model = LogisticRegression().fit(_standardised(known, known)[0], is_case)
    coefficients = model.coef_[0] / _spread(known)
    return float(model.intercept_[0] - coefficients @ known.mean(axis=0)), coefficients


def _spread(known: Values) -> Values:
    return np.where(np.ptp(known, axis=0) > 0, known.std(axis=0), 1.0)


def _standardised(known: Values, unknown: Values) -> tuple[Values, Values]:
    mean, sd = known.mean(axis=0), _spread(known)
    return (known - mean) / sd, (unknown - mean) / sd


@contextmanager
def _unchecked() -> Iterator[None]:
    """Checks cost more than these small fits, and the perceptron is meant to stop early."""
    quick = sklearn.config_context(assume_finite=True, skip_parameter_validation=True)
    with quick, warnings.catch_warnings(action="ignore"):
        yield
