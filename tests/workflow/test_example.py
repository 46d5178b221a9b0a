import numpy as np
import pandas as pd
import yaml
from tests.support import ROOT, result, shared, snakemake


def test_the_public_example_gives_the_statistics_of_r(tmp_path):
    config = yaml.safe_load((ROOT / "config/examples/craig_schapiro.yaml").read_text())
    checked = [f"results/private/{study}/checked.tsv" for study in config["studies"]]
    snakemake(tmp_path, config, "results/enrichment/published/proteins.tsv", *checked)
    expected = pd.read_csv(shared("reference/enrichment/csf_expected_proteins.csv"))
    found = result(tmp_path, "enrichment/published/proteins.tsv").query("test != 'apoe4'")
    found["protein"] = found["protein"].replace({"CCN2": "CTGF", "ACP3": "ACPP"})  # as of 2017
    both = found.merge(expected, left_on=["test", "protein"], right_on=["model", "protein"])
    assert len(both) == 3 * 123
    np.testing.assert_allclose(both["statistic"], both["lambda"], atol=1e-5)
