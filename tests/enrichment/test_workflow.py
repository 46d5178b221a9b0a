import numpy as np
import pandas as pd
from tests.report_items import assert_report_items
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
    snakemake(
        tmp_path,
        {"enrichment": settings()},
        "results/enrichment/published/sets.tsv",
        "results/enrichment/published/proteins.tsv",
    )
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


def test_5xfad_mice_are_compared_through_mgi_and_shards_change_nothing(tmp_path):
    data = shared("data/mouse_5xfad_proteome")
    mouse = {
        "table": str(data / "mice.csv"),
        "proteins": str(data / "proteins.csv.gz"),
        "case": "5xFAD",
        "covariates": ["sex", "age_months"],
    }
    given = settings() | {
        "mouse": mouse,
        "orthologs": str(shared("data/mouse_human_orthologs/HMD_HumanPhenotype.rpt.gz")),
        "permutations": 2,
        "validated_permutations": 600,
    }
    tables = []
    for shards in (1, 3):
        config = {"enrichment": given, "shards": shards}
        snakemake(tmp_path, config, "results/enrichment/species/sets.tsv")
        tables.append(result(tmp_path, "enrichment/species/sets.tsv"))
    pd.testing.assert_frame_equal(*tables)
    proteins = result(tmp_path, "enrichment/species/proteins.tsv").set_index("protein")
    assert (proteins.loc[["APOE", "CLU"], "low_mouse"] > 0).all()  # both gather in plaques


def test_the_demo_finds_what_was_planted_and_every_report_item_has_its_files(tmp_path):
    quick = {"permutations": 39, "simulation": {"trials": 2, "permutations": 19}}
    snakemake(tmp_path, {"enrichment": quick, "shards": 1}, "enrichment")
    planted = result(tmp_path, "truth.tsv").query("study == 'enrichment'")["name"]
    found = result(tmp_path, "enrichment/findings.tsv").query("standing == 'validated'")
    assert {planted.iloc[0], f"{planted.iloc[1]} x sex"} <= set(found["finding"])
    assert result(tmp_path, "enrichment/verdict.tsv")["verdict"][0] == "supported"
    assert_report_items(tmp_path, "enrichment")
