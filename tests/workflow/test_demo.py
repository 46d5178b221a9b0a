import hashlib
import json
import re

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from tests.support import ROOT, adniflow, result, shared_tables

CHECKLIST = {"E": 12, "V": 17, "C": 12, "S": 24}


def test_each_study_recovers_planted_effects_and_the_verdicts_say_so(demo):
    recovered = result(demo, "across/recovery.tsv").groupby("study")["validated"]
    assert recovered.any().tolist() == [True] * 4
    assert recovered.all()[["enrichment", "rare_variants", "coexpression"]].all()
    for study in recovered.groups:
        assert result(demo, f"{study}/verdict.tsv")["verdict"].item() == "supported"


def test_the_report_is_one_file_with_every_checklist_item(demo):
    text = (demo / "results/report.html").read_text()
    assert len(text) < 15e6
    page = BeautifulSoup(text, "html.parser")
    ids = [tag["id"] for tag in page.select("[id]")]
    assert len(ids) == len(set(ids))
    assert {f"{letter}{i + 1}" for letter, n in CHECKLIST.items() for i in range(n)} <= set(ids)
    assert all("Simulated data" in heading.text for heading in page.select("h1, h2"))
    assert not page.select("#leftovers")
    assert all(tag["src"].startswith("data:") for tag in page.select("[src]"))
    for link in {tag["href"] for tag in page.select("a")}:
        assert link[1:] in ids if link.startswith("#") else (demo / "results" / link).is_file()
    figures = list(demo.glob("results/*/figures/*/*.svg"))
    assert len(figures) == len(page.select("img"))
    assert all("Simulated data" in figure.read_text() for figure in figures)


def test_every_count_of_the_papers_has_its_step(demo):
    papers = pd.read_csv(ROOT / "resources/published/cohorts.tsv", sep="\t")
    for study, rows in papers.groupby("study"):
        assert result(demo, f"{study}/cohort.tsv")["paper"].count() == len(rows)


def test_nothing_shareable_has_an_id_or_a_row_per_person(demo):
    for path in [*(demo / "results").rglob("*"), *demo.glob(".snakemake/log/*")]:
        if path.is_file() and not path.is_relative_to(demo / "results/private"):
            assert not re.search(rb"999_S_\d|A-SIM-SM\d", path.read_bytes()), path
    rids = set(result(demo, "private/adni/people.tsv").query("rid > 4000")["rid"])
    for name in shared_tables(demo):
        table = result(demo, name)
        assert not {"id", "rid", "ptid", "subjid"} & set(table.columns.str.lower()), name
        assert all(len(rids.intersection(table[column])) < 20 for column in table), name


def test_the_docs_describe_every_result_file_and_column(demo):
    rows = (ROOT / "docs/results.md").read_text().splitlines()
    missing = []
    for name in shared_tables(demo):
        study, _, rest = name.partition("/")
        own = [row for row in rows if re.match(rf"\| [^|]*`({study}/)?{rest or name}`", row)]
        shared = rows if study == "signatures" else []  # it lists some columns once, apart
        named = {"cohort", *re.findall(r"`([\w<>]+)`", " ".join([*own, *shared]))}
        if "`validated/proteins.tsv`" in " ".join(own):
            named |= set(result(demo, "enrichment/validated/proteins.tsv"))
        for column in result(demo, name):
            stem, _, end = column.rpartition("_")
            spellings = {column, re.sub("CN|[EL]MCI|AD", "<stage>", column)}
            of_group = column in ("control", "progressor", "mci_other", "ad")
            if not own or not (spellings & named or {stem, f"_{end}"} <= named or of_group):
                missing.append((name, column))
    assert missing == []


def test_the_manifest_has_true_checksums(demo):
    manifest = json.loads((demo / "results/manifest.json").read_text())
    assert (manifest["seed"], manifest["simulated"]) == (1, True)
    assert manifest["versions"]["pandas"] == pd.__version__
    for part in ("DXSUM", "CSFMRM", "chr2.vcf.gz", "multianno", "hippocampus", "SampleManifest"):
        entry = next(entry for entry in manifest["inputs"] if part in entry["file"])
        assert entry["sha256"] == hashlib.sha256((demo / entry["file"]).read_bytes()).hexdigest()


def test_a_second_run_does_nothing_and_says_where_the_report_is(demo):
    printed = adniflow(demo, "run")
    assert "Nothing to be done" in printed
    assert printed.endswith(f"The report is at {demo}/results/report.html\n")


def test_snakemakes_own_report_has_labelled_figures_and_no_ids(demo, tmp_path):
    adniflow(demo, "run", "--report", tmp_path / "report.html")
    text = (tmp_path / "report.html").read_text()
    assert all(f'"{path.stem}"' in text for path in demo.glob("results/*/figures/*/*.png"))
    assert not re.search(r"999_S_\d|A-SIM-SM\d", text)


@pytest.mark.browser
def test_the_report_loads_offline_and_its_tables_sort_and_filter(demo):
    import shutil

    from playwright.sync_api import sync_playwright

    address, errors, requests = (demo / "results/report.html").as_uri(), [], []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.on("console", lambda message: errors.append(message.text))
        page.on("pageerror", errors.append)
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        table = page.locator("#E3 .table").first
        column = table.locator("th").all_inner_texts().index("size") + 1
        for descending in (False, True):
            table.get_by_role("button", name="size").click()
            sizes = list(map(int, table.locator(f"td:nth-child({column})").all_inner_texts()))
            assert sizes == sorted(sizes, reverse=descending)
            assert min(sizes) < 10 <= max(sizes)  # so the order of text would differ
        table.get_by_role("searchbox").fill("set_raised")
        assert table.locator("tbody tr:visible").count() == 1
    assert errors == []
    assert [url for url in requests if not url.startswith("data:")] == [address]
