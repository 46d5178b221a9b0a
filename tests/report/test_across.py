import pandas as pd
import pytest
from scipy.stats import fisher_exact

from adniflow.report.across import by_gene, overlaps, recovery
from adniflow.report.changes import compare_runs


def evidence(measured, found):
    genes = [f"G{i}" for i in measured]
    return pd.DataFrame(
        {"gene": genes, "p": 0.5, "published": True, "validated": [i in found for i in measured]}
    )


STUDIES = {
    "one": evidence(range(30), {0, 1, 10, 11, 12}),
    "other": evidence(range(10, 90), {10, 11, 20, 80}),
}


def test_overlap_is_tested_among_the_genes_that_both_measured():
    row = overlaps(STUDIES).iloc[0]
    assert row[["measured_by_both", "found_a", "found_b", "genes"]].tolist() == [
        20,
        3,
        3,
        "G10;G11",
    ]
    assert row["p"] == pytest.approx(fisher_exact([[2, 1], [1, 16]], "greater").pvalue)


def test_not_measured_is_kept_apart_from_not_found():
    table = by_gene(STUDIES).set_index("gene")
    assert list(table.index[:2]) == ["G10", "G11"]
    assert table.loc[["G0", "G12"], "other"].tolist() == ["not measured", "published only"]


def test_a_planted_pair_is_recovered_only_by_one_finding_with_both_genes():
    truth = pd.DataFrame({"study": "one", "genes": ["A;B", "A;C"]})
    findings = pd.DataFrame({"standing": "validated", "genes": ["B;A", "C"]})
    assert recovery(truth, {"one": findings})["validated"].tolist() == [True, False]


def test_changes_list_people_and_findings_but_no_measured_value(tmp_path):
    for run, people, finding in (("old", "a\t1.5\nb\t2.5\n", "X"), ("new", "b\t3.5\nc\t1\n", "Y")):
        for name, text in (
            ("private/s/people.tsv", f"id\toutcome\n{people}"),
            ("s/findings.tsv", f"standing\tkind\tfinding\nvalidated\tgene\t{finding}\n"),
        ):
            (tmp_path / run / name).parent.mkdir(parents=True)
            (tmp_path / run / name).write_text(text)
    shared, private = compare_runs(tmp_path / "old", tmp_path / "new", ["s"], ["s"])
    assert private["id"].tolist() == ["c", "a", "b"]
    assert shared[["change", "what", "after"]].to_numpy().tolist() == [
        ["people added", "", ""],
        ["people removed", "", ""],
        ["people moved", "outcome", ""],
        ["validated finding gained", "gene: Y", ""],
        ["validated finding lost", "gene: X", ""],
    ]
