import json

import numpy as np
import pandas as pd
import pytest

from adniflow.signatures import read_model, score
from adniflow.signatures.model import FORMAT
from adniflow.sources.new_cohort import read_new_cohort
from adniflow.tables.errors import InputError

MODEL = {
    "format": FORMAT,
    "contrast": "control_vs_case",
    "features": "differences",
    "simulated": False,
    "analytes": {
        "Apo E": {"log10": True, "mean": 1, "sd": 0.5},
        "B": {"log10": False, "mean": 3, "sd": 2},
    },
    "terms": [{"signs": {"Apo E": 1, "B": -1}, "coefficient": 0.5}],
    "intercept": -0.25,
}
SETTINGS = {"id": "id", "outcome": None, "log": True, "ldd": None, "rescale": False}


def scored(tmp_path, text, **settings):
    (tmp_path / "new.csv").write_text(text)
    settings = SETTINGS | settings | {"table": tmp_path / "new.csv"}
    values, _ = read_new_cohort(settings, MODEL["analytes"])
    return score(MODEL, values, rescale=settings["rescale"])


def test_scores_follow_the_formula_and_gaps_count_as_the_mean(tmp_path):
    found = scored(tmp_path, "id,note,B,apo_e (ug/mL)\nb,x,,100\na,y,5,10\nc,z,,\n")
    np.testing.assert_allclose(found["log_odds"], [-0.75, 0.75, np.nan])
    np.testing.assert_allclose(found["probability"], 1 / (1 + np.exp(-found["log_odds"])))
    assert list(found["missing"]) == [0, 1, 2]


def test_limits_floor_readings_and_rescaling_removes_a_change_of_unit(tmp_path):
    (tmp_path / "ldd.csv").write_text("analyte,ldd\nApo E,2\n")
    floored = scored(tmp_path, "id,Apo E,B\na,0,3\n", ldd=tmp_path / "ldd.csv")
    assert floored["log_odds"]["a"] == pytest.approx(-1.25)
    one, other = (
        scored(tmp_path, f"id,Apo E,B\na,1{k},1{k}\nb,5{k},2{k}\nc,9{k},7{k}\n", rescale=True)
        for k in ("", "e9")
    )
    pd.testing.assert_frame_equal(one, other)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,B\nsecret,1\n", "no column for the signature's 'Apo E'"),
        ("id,Apo E,B\nsecret,-1,1\n", "line 2, column 'Apo E': a value of 0 or less"),
        ("id,Apo E,B\nsecret,10,3000\n", "column 'B': its median is over 10 standard deviations"),
        ("id,Apo E,B\nsecret,10,\n", "column 'B': it is empty"),
    ],
)
def test_a_table_that_does_not_fit_the_model_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message) as caught:
        scored(tmp_path, text)
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,B", "not JSON"),
        ("[]", "not a saved signature"),
        (json.dumps(MODEL | {"intercept": np.nan}), "intercept: it is not a saved signature"),
        (json.dumps(MODEL | {"analytes": {}}), "has no scaling"),
    ],
)
def test_a_damaged_model_is_refused(tmp_path, text, message):
    (tmp_path / "model.json").write_text(text)
    with pytest.raises(InputError, match=message):
        read_model(tmp_path / "model.json")
