"""One export after another, in the same working directory."""

import os
import re
import shutil

import pandas as pd
import pytest
import yaml
from tests.support import adniflow, result

ANALYSES = {
    "enrichment_sets": "results/enrichment/sets.tsv",
    "coexpression_penalties": "results/coexpression/published/penalties.tsv",
    "rare_variants_genes": "results/rare_variants/genes.tsv",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    adniflow(folder, "run", "results/truth.tsv")
    shutil.move(folder / "results/private/simulated/adni", folder / "my downloads")
    shutil.move(folder / "results/private/simulated/csf_sets.gmt", folder)
    shutil.rmtree(folder / "results")
    (folder / "edges.tsv").write_text("SIM00001\tSIM00002\n")
    config = {
        "adni": {"export": "my downloads"},
        "enrichment": {
            "gene_sets": ["csf_sets.gmt"],
            "permutations": 19,
            "simulation": {"trials": 0},
        },
        "rare_variants": {"network": "edges.tsv"},
        "coexpression": {"l1": [0.3], "l2": [0.1]},
    }
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    assert rerun(folder) == {*ANALYSES, "variant_carriers"}
    return folder


def rerun(folder):
    """Return which of the analyses and the reading of VCFs ran."""
    finished = re.findall(r"^\[.*?\] (\w+)", adniflow(folder, "run", *ANALYSES.values()), re.M)
    return set(finished) & {*ANALYSES, "variant_carriers"}


def table(folder, name):
    (path,) = sorted((folder / "my downloads").glob(f"{name}_*"))[-1:]
    return path, pd.read_csv(path, dtype=str)


def test_check_finds_every_study_ready(project):
    assert adniflow(project, "check").count(": ready") == 4


def test_the_same_content_under_a_new_date_reruns_nothing(project):
    for name in ("DXSUM", "CSFMRM"):
        path, rows = table(project, name)
        rows[::-1].to_csv(path.with_name(f"{name}_03Jan2027.csv"), index=False)
    assert rerun(project) == set()


def test_a_changed_file_with_an_older_time_reruns_its_study_alone(project):
    path, rows = table(project, "CSFMRM")
    rows[20:].to_csv(path, index=False)
    os.utime(path, (1e9, 1e9))
    assert rerun(project) == {"enrichment_sets"}


def test_a_new_diagnosis_reads_no_vcf_and_is_reported_without_naming_anyone(project):
    adniflow(project, "run", "--config", "studies=[enrichment]")
    shutil.copytree(project / "results", project / "before")
    people = result(project, "private/rare_variants/adni/people.tsv")
    rid = str(people.query("outcome == 0 and id > 4000")["id"].iloc[0])
    path, rows = table(project, "DXSUM")
    visit = {"RID": rid, "VISCODE2": "m120", "EXAMDATE": "2022-01-20", "DIAGNOSIS": "3"}
    pd.concat([rows, pd.DataFrame([visit])]).to_csv(
        path.with_name("DXSUM_04Jan2027.csv"), index=False
    )
    assert rerun(project) == {"rare_variants_genes"}

    inputs = {path: path.read_bytes() for path in (project / "my downloads").iterdir()}
    adniflow(project, "run", "--config", "studies=[enrichment]", "compare_with=before")
    changes = result(project, "changes.tsv").to_numpy().tolist()
    assert changes == [["adni", "people moved", "latest_diagnosis", "CN", "AD", 1]]
    assert result(project, "private/changes.tsv")["id"].tolist() == [int(rid)]
    page = (project / "results/report.html").read_text()
    assert 'id="changes"' in page
    assert "Simulated data" not in page
    assert "DXSUM_02Jan2027.csv: an older download" in page
    assert {path: path.read_bytes() for path in (project / "my downloads").iterdir()} == inputs
