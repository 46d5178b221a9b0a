import networkx as nx
import numpy as np
import pandas as pd
from tests.report_items import assert_report_items
from tests.support import result, shared, snakemake


def test_real_tumour_grades_give_the_specified_number_of_monotone_edges(tmp_path):
    given = {
        "table": str(shared("data/gse7390_breast_grade/expression.csv")),
        "id": "sample",
        "stage": "grade",
        "stages": [1, 2, 3],
        "ignore": ["age", "size_cm", "er"],
    }
    config = {"coexpression": given | {"l1": [0.3], "l2": [0.1], "permutations": 19}}
    snakemake(tmp_path, config, "results/coexpression/published/edges.tsv")
    edges = result(tmp_path, "coexpression/published/edges.tsv")
    weights = pd.pivot_table(edges, "partial_correlation", ["gene_a", "gene_b"], "stage")
    steps = np.diff(weights.fillna(0), axis=1)
    assert ((steps > 0.01).any(axis=1) != (steps < -0.01).any(axis=1)).sum() == 161


def test_the_demo_finds_what_was_planted_and_every_report_item_has_its_files(tmp_path):
    quick = {"permutations": 99, "l1": [0.2, 0.1], "l2": [0.05]}
    snakemake(tmp_path, {"coexpression": quick, "shards": 1}, "coexpression")
    planted = result(tmp_path, "truth.tsv").query("study == 'coexpression'")["name"]
    found = result(tmp_path, "coexpression/findings.tsv").query("standing == 'validated'")
    assert set(planted) <= set(found["finding"])
    assert_report_items(tmp_path, "coexpression")
    edges = result(tmp_path, "coexpression/published/edges.tsv").query(
        "stage == 'CN' and p <= 0.05"
    )
    graph = nx.read_graphml(tmp_path / "results/coexpression/graphml/published_01_CN.graphml")
    assert set(map(frozenset, graph.edges)) == set(
        map(frozenset, edges[["gene_a", "gene_b"]].values)
    )
    degrees = dict(graph.nodes(data="neighbours"))
    assert degrees == dict(graph.degree)
