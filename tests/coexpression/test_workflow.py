import numpy as np
import pandas as pd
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
