import numpy as np
import pandas as pd
from tests.support import result, shared, snakemake


def settings():
    return {
        "table": str(shared("reference/enrichment/csf_input.csv")),
        "outcome": "y",
        "covariates": ["sex", "age", "apoe4"],
        "interactions": ["sex"],
        "gene_sets": [str(shared("data/msigdb_v6_trimmed/csf_panels.v6.1.gmt"))],
        "permutations": 99,
    }


def test_real_csf_panel_gives_the_statistics_of_r(tmp_path):
    snakemake(tmp_path, {"enrichment": settings()}, "results/enrichment/published/sets.tsv")
    expected = pd.read_csv(shared("reference/enrichment/csf_expected_proteins.csv"))
    found = result(tmp_path, "enrichment/published/proteins.tsv")
    both = found.merge(expected, left_on=["test", "protein"], right_on=["model", "protein"])
    assert len(both) == 2 * 123
    np.testing.assert_allclose(both["statistic"], both["lambda"], atol=1e-5)
    assert len(result(tmp_path, "enrichment/published/sets.tsv")) == 2 * 788


def test_sets_of_other_genes_are_refused_in_one_line(tmp_path):
    (tmp_path / "sets.gmt").write_text("set\tna\t1\t2\t3\t4\t5\n")
    config = {"enrichment": settings() | {"gene_sets": ["sets.gmt"]}}
    printed = snakemake(tmp_path, config, "results/enrichment/sets.tsv", succeeds=False)
    assert "Input error: sets.gmt: no set has" in printed
    assert "Traceback" not in printed
