from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from tests.support import shared

from adniflow.signatures import entropy_filter
from adniflow.signatures.entropy import passing_cuts
from adniflow.signatures.features import SIGNS, Panel, Sample, blocks
from adniflow.signatures.selection import Method, Problem


def assert_matches_weka(analytes, is_case, family, expected):
    problem = Problem(Sample(Panel.of(analytes), is_case.to_numpy()), family, Method())
    passing, expected = problem.ranking().set_index("feature"), expected.dropna(subset="top_cut")
    assert sorted(passing.index) == sorted(expected["feature"])
    passing = passing.loc[expected["feature"]]
    np.testing.assert_array_equal(passing["controls_above"], expected["controls_above"])
    np.testing.assert_allclose(passing["cut"], expected["top_cut"], atol=1e-9, rtol=0)
    np.testing.assert_allclose(passing["mcc"], expected["abs_mcc"], atol=1e-8)
    np.testing.assert_array_equal(passing["cases_above"], expected["cases_above"])


def test_edge_cases_match_weka():
    data = pd.read_csv(shared("reference/signatures/edge_input.csv"))
    expected = pd.read_csv(shared("reference/signatures/edge_cuts_weka.csv"))
    assert_matches_weka(data.iloc[:, 1:], data["label"] == 1, "analytes", expected)


@pytest.mark.parametrize(("family", "name"), [("analytes", "cuts"), ("differences", "pair_cuts")])
def test_csf_panel_matches_weka(family, name):
    data = pd.read_csv(shared("data/csf_craig_schapiro/ad_data.csv"))
    analytes = pd.read_csv(shared("reference/signatures/csf_cuts_weka.csv"))["feature"]
    expected = pd.read_csv(shared(f"reference/signatures/csf_{name}_weka.csv"))
    assert_matches_weka(data[analytes], data["Class"] == "Impaired", family, expected)


def test_rows_of_the_papers_tables_pass_with_their_margins():
    for row in pd.read_csv(shared("reference/signatures/paper_tables_2_7.csv")).itertuples():
        controls = np.arange(row.n_controls) >= row.controls_correct
        values = np.concatenate([controls, np.arange(row.n_cases) < row.cases_correct])
        found = entropy_filter(values[None] * 1.0, np.arange(len(values)) >= row.n_controls)
        assert found["margin"][0] == pytest.approx(row.mdl_margin_bits, abs=1e-3)
        assert found["mcc"][0] == pytest.approx(row.mcc_published, abs=5e-4)


@pytest.mark.parametrize(("family", "name"), [("analytes", "cuts"), ("differences", "pair_cuts")])
def test_plasma_panel_matches_weka(family, name):
    data = pd.read_csv(shared("data/ray2007_plasma/training.csv"))
    expected = pd.read_csv(shared(f"data/ray2007_plasma/expected_{name}_weka.csv"))
    assert_matches_weka(data.iloc[:, 2:], data["class"] == "AD", family, expected)


@pytest.mark.parametrize("people", [9, 40, 65])
def test_labellings_side_by_side_pass_as_they_do_alone(people):
    rng = np.random.default_rng(people)
    values = rng.normal(size=(12, people)).round(1)
    labels = rng.permuted(np.tile(np.arange(people) < people // 3, (70, 1)), axis=1)
    together = np.concatenate([*passing_cuts(values, blocks(12, -1), labels)])
    assert len(together) > 10
    for b, row in enumerate(labels):
        (alone,) = passing_cuts(values, blocks(12, -1), row[None])
        alone["labelling"] = b
        np.testing.assert_array_equal(together[together["labelling"] == b], alone)


@pytest.mark.parametrize("change", [lambda x: 1e6 + x / 1e4, lambda x: x * 1e200, np.exp])
def test_only_ranks_matter_even_where_single_precision_cannot_tell_values_apart(change):
    rng, is_case = np.random.default_rng(0), np.arange(60) < 25
    values = rng.normal(size=(50, 60)) + is_case
    plain, changed = (
        entropy_filter(x, is_case).drop(columns="cut") for x in (values, change(values))
    )
    assert len(plain) > 10
    pd.testing.assert_frame_equal(plain, changed)


@pytest.mark.parametrize("analytes", [1, 2, 70])
def test_blocks_hold_every_pair_once_and_in_order(analytes):
    parts = blocks(analytes, SIGNS["sums"])
    pairs = [pair for block in parts for pair in zip(block.first, block.second, strict=True)]
    assert pairs == list(combinations(range(analytes), 2))
