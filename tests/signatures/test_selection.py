import json

import numpy as np
import pandas as pd
import pytest
from tests.support import shared

from adniflow.signatures import select_signature, selection
from adniflow.signatures.features import Panel, Sample
from adniflow.signatures.selection import Method, Problem


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("single_capped", {}),
        ("single_pruned", {"inseparable": "prune"}),
        ("differences_top100", {"family": "differences"}),
        ("differences_all", {"family": "differences", "top_pairs": None}),
    ],
)
def test_rays_plasma_panel_gives_the_proved_signatures(name, options):
    folder = shared("data/ray2007_plasma")
    data = pd.read_csv(folder / "training.csv", index_col="sample")
    expected = json.loads((folder / "expected_signatures.json").read_text())[name]
    signature = select_signature(data.iloc[:, 1:], data["class"] == "AD", **options)
    found = signature.summary()
    assert signature.members == expected["features"]
    assert (found["coverage"], found["passing"]) == (expected["coverage"], expected["n_pass"])
    assert found["proved"]
    if name.startswith("single"):
        assert found["equally_small"] == expected["n_min_size_sets"]
        assert set(data.index[signature.inseparable.ravel()]) == {"S7", "S43", "S48"}


def panel(people=80, analytes=60, seed=0):
    rng, is_case = np.random.default_rng(seed), np.arange(people) % 2 == 0
    return pd.DataFrame(rng.normal(size=(people, analytes))).add_prefix("a"), is_case, rng


@pytest.mark.parametrize(("family", "sign"), [("differences", 1), ("sums", -1)])
def test_analytes_that_differ_only_as_a_pair_are_found_as_a_pair(family, sign):
    analytes, is_case, rng = panel()
    analytes["a59"] = sign * analytes["a7"] + 0.3 * is_case + rng.normal(0, 0.02, 80)
    assert select_signature(analytes, is_case, family).members == ["a7|a59"]
    assert not {"a7", "a59"} & set(select_signature(analytes, is_case).passing["feature"])


def test_letting_weak_pairs_go_between_blocks_changes_nothing(monkeypatch):
    analytes, is_case, rng = panel(analytes=80)
    labels = rng.permuted(np.tile(is_case, (5, 1)), axis=1)
    arguments = np.ascontiguousarray(analytes.T), -1, labels, [np.ones((5, 80), bool)], 3
    (whole,) = selection.screen(*arguments)
    monkeypatch.setattr(selection, "_HELD_CUTS", 0)
    assert len(whole) == 15
    np.testing.assert_array_equal(selection.screen(*arguments)[0], whole)


def test_excluding_an_analyte_is_the_same_as_never_measuring_it():
    analytes, is_case, _ = panel(analytes=20)
    analytes[["a0", "a1"]] += 1.5 * is_case[:, None]
    wider = Problem(Sample(Panel.of(analytes), is_case), "differences", Method(10))
    without = Problem(Sample(Panel.of(analytes), is_case, (0,)), "differences", Method(10), wider)
    expected = select_signature(analytes.drop(columns="a0"), is_case, "differences", top_pairs=10)
    assert selection.treat(wider).members != expected.members
    assert selection.treat(without).members == expected.members


@pytest.mark.parametrize("treatment", ["cap", "prune", "fixed"])
@pytest.mark.parametrize("family", ["analytes", "differences"])
def test_an_empty_signature_is_a_result(family, treatment):
    analytes = pd.DataFrame({"a": np.arange(20.0)})
    found = select_signature(analytes, np.arange(20) % 2, family, inseparable=treatment).summary()
    assert (found["k"], found["members"], found["proved"]) == (0, "", True)
