import numpy as np
import pandas as pd
import pytest
from tests.support import shared

from adniflow.signatures import entropy_filter
from adniflow.signatures.features import build_features


def assert_matches_weka(analytes, is_case, family, expected):
    values, names = build_features(analytes, family)
    passing = entropy_filter(values, is_case.to_numpy())
    expected = expected.dropna(subset="top_cut")
    assert list(names[passing.index]) == list(expected["feature"])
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
