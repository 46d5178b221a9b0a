import numpy as np
import pandas as pd
import pytest
from tests.signatures.cohorts import SETTINGS, invented_study

from adniflow.signatures import summary
from adniflow.signatures.published import select_all
from adniflow.signatures.univariate import analyte_tests

ROW = {"contrast": "control_vs_case", "features": "differences", "k": 4, "mcc_published": 0.6}


@pytest.mark.parametrize(
    ("nested", "p", "permutations", "expected"),
    [
        (0.4, 0.01, 1000, "supported"),
        (0.0, 0.5, 1000, "not supported"),
        (0.25, 0.2, 1000, "too little power to tell"),
        (0.0, 0.5, 9, "too little power to tell"),
    ],
)
def test_the_verdict_ignores_the_published_accuracy(nested, p, permutations, expected):
    row = ROW | {"mcc_nested": nested, "mcc_low": nested - 0.1, "mcc_high": nested + 0.1}
    study, accuracy = (
        invented_study({"control": 50, "case": 50}),
        pd.DataFrame([row | {"p_fwer": p}]),
    )
    assert summary.verdict(study, accuracy, permutations)["verdict"][0] == expected


def test_idle_partners_of_strong_analytes_are_not_validated_but_a_working_pair_is():
    study = invented_study({"control": 70, "case": 70}, 20, effect=1.5)
    noise = np.random.default_rng(1).normal(0, 0.02, 140)
    study.cohort.features["a4"] = study.cohort.features["a3"] + noise + 0.04 * np.repeat([0, 1], 70)
    tables = select_all(study, SETTINGS) | {"tests": analyte_tests(study)}
    tables["accuracy"] = pd.DataFrame([ROW | {"mcc_nested": 0.6, "p_fwer": 0.001, "q": 0.001}])
    found = summary.findings(study, tables)
    evidence = summary.evidence(study, tables["tests"], found).set_index("gene")
    assert set(evidence.index[evidence["validated"]]) == {"APOE", "A1", "A2", "A3", "A4"}
    assert evidence["published"].sum() > 5
