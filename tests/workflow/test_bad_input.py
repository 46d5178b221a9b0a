import numpy as np
import pandas as pd
import pytest
import yaml
from bs4 import BeautifulSoup
from tests.support import adniflow, export_of, snakemake

OWN = {"enrichment": {"table": "csf.csv", "gene_sets": ["sets.gmt"], "permutations": 99}}
OWN["enrichment"]["simulation"] = {"trials": 0}
NAMES = ["<script>alert(1)</script>", "=1+1", "$a^b$", "x'; rm -r {y}", "Aβ 42", "F"]


@pytest.fixture
def folder(tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(40, 6)), columns=NAMES).assign(dx=[0, 1] * 20, site=1)
    table.rename_axis("id").to_csv(tmp_path / "csf.csv")
    (tmp_path / "sets.gmt").write_text(
        "".join(
            "\t".join([name, "na", *NAMES[i:], *NAMES[:1]]) + "\n" for i, name in enumerate(NAMES)
        )
    )
    return tmp_path


@pytest.mark.parametrize(
    ("config", "arguments", "message"),
    [
        (
            {"enrichment": {"permutation": 5}},
            [],
            "enrichment.permutation: unknown key. Write 'permutations'",
        ),
        ({"adni": {"export": "nowhere"}}, [], "nowhere: no such folder"),
        ({"adni": {"diagnosis_cutoff": "31/12/2011"}}, [], "adni.diagnosis_cutoff"),
        (
            {"signatures": {"table": "none.csv"}},
            [],
            "none.csv: no such file. Correct `signatures.table`",
        ),
        (OWN, ["signatures"], "signatures cannot run"),
        (OWN | {"studies": ["enrichment", "signatures"]}, [], "signatures cannot run"),
        (
            {"enrichment": OWN["enrichment"] | {"covariates": ["site"]}},
            [],
            "csf.csv, column 'site': the covariate is constant",
        ),
    ],
)
def test_bad_input_stops_the_run_in_one_line(config, arguments, message, folder):
    printed = snakemake(folder, config, *arguments, succeeds=False)
    (line,) = [line for line in printed.splitlines() if line.startswith("Input error")]
    assert message in line
    assert "Traceback" not in printed


def test_check_tells_all_problems_at_once(tmp_path):
    export_of(tmp_path / "adni", "current/*", "assays/CSFMRM*")
    (tmp_path / "adni/APOERES_03Jan2027.csv").write_text("RID,GENOTYPE\n1901,4-Mar\n")
    (tmp_path / "adni/MMSE_03Jan2027.csv").write_text("RID,MMSCORE\n1901,high\n")
    (tmp_path / "config.yaml").write_text(yaml.safe_dump({"adni": {"export": "adni"}}))
    printed = adniflow(tmp_path, "check", succeeds=False)
    for part in (
        "not an APOE genotype",
        "column 'MMSCORE'",
        "Microarray Gene Expression Profile",
        "RBM Multiplex",
        "WGS",
    ):
        assert part in printed
    assert printed.count(": not ready") == 4
    assert "1901" not in printed


def test_names_stay_text_and_earlier_results_are_neither_mixed_in_nor_lost(folder):
    (folder / "results/signatures").mkdir(parents=True)
    (folder / "results/signatures/verdict.tsv").write_text("verdict\nsupported\n")
    snakemake(folder, OWN)
    assert "this simulated run would overwrite" in snakemake(folder, {}, succeeds=False)
    page = BeautifulSoup((folder / "results/report.html").read_text(), "html.parser")
    assert "signatures/verdict.tsv" in page.select_one("#leftovers").text
    assert len(page.select("script")) == 1
    assert all(name.replace(";", ",") in page.select_one("#across").text for name in NAMES)
    assert page.select_one("#summary").text.count("Not run") == 3
    assert "'=1+1\t" in (folder / "results/across/genes.tsv").read_text()
    assert not [
        path for path in folder.rglob("*.tsv") if "\t=" in path.read_text().replace("\n", "\t")
    ]
