"""Cross-validated accuracy of ten classifiers, which stand in for the paper's ten from WEKA."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import ttest_ind
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from adniflow.signatures.scores import matthews
from adniflow.stats.draws import generator

FOLDS = 10


def ten_classifiers(seed: int) -> dict[str, Any]:
    return {
        "naive Bayes": GaussianNB(),
        "linear discriminant": LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.1),
        "logistic": LogisticRegression(),
        "linear SVM": SVC(kernel="linear"),
        "radial SVM": SVC(),
        "perceptron": MLPClassifier((8,), solver="lbfgs", alpha=1, max_iter=50, random_state=seed),
        "nearest neighbours": KNeighborsClassifier(5),
        "tree": DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2, random_state=seed),
        "boosting": AdaBoostClassifier(n_estimators=10, random_state=seed),
        "forest": RandomForestClassifier(25, random_state=seed),
    }


def stratified_folds(is_case: NDArray[np.bool_], rng: np.random.Generator) -> NDArray[np.intp]:
    """Deal the people into folds, class by class."""
    order = np.lexsort((rng.random(len(is_case)), is_case))
    return np.argsort(order) % FOLDS


def cross_validate(values: pd.DataFrame, outcome: pd.Series, seed: int) -> pd.DataFrame:
    """Return each classifier's accuracy, pooled over folds. No features: the majority class."""
    is_case, matrix = outcome.to_numpy(bool), values.fillna(values.median()).to_numpy(float)
    folds = stratified_folds(is_case, generator(seed, "signature folds"))
    classifiers = ten_classifiers(seed)
    called = np.zeros((len(classifiers), len(is_case)), dtype=bool)
    for fold in np.unique(folds):
        test = folds == fold
        if not matrix.shape[1]:
            called[:, test] = is_case.mean() > 0.5
            continue
        scaled = StandardScaler().fit(matrix[~test]).transform(matrix)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            for row, classifier in zip(called, classifiers.values(), strict=True):
                row[test] = classifier.fit(scaled[~test], is_case[~test]).predict(scaled[test])
    hits, alarms = called[:, is_case].sum(axis=1), called[:, ~is_case].sum(axis=1)
    cases, controls = int(is_case.sum()), int((~is_case).sum())
    return pd.DataFrame(
        {
            "classifier": list(classifiers),
            "sensitivity": hits / cases,
            "specificity": 1 - alarms / controls,
            "mcc": matthews(hits, alarms, cases, controls),
        }
    )


def best_by_p(analytes: pd.DataFrame, outcome: pd.Series, count: int) -> pd.DataFrame:
    """Return the `count` analytes with the smallest Welch p-values."""
    groups = analytes[outcome == 1], analytes[outcome == 0]
    p = ttest_ind(*groups, equal_var=False, nan_policy="omit").pvalue
    return analytes.iloc[:, np.argsort(p)[:count]]
