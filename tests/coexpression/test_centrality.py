import numpy as np
import pandas as pd
from tests.support import shared

from adniflow.coexpression import centralities


def test_centralities_match_tnet():
    folder = shared("reference/coexpression")
    nodes = pd.read_csv(folder / "tnet_nodes.csv")
    for graph, edges in pd.read_csv(folder / "tnet_edges.csv").groupby("graph"):
        weights = np.zeros((edges["n_nodes"].iloc[0],) * 2)
        weights[edges["i"] - 1, edges["j"] - 1] = edges["w"]
        expected = nodes[nodes["graph"] == graph].dropna(subset="strength")
        found = centralities(weights + weights.T).T[expected["node"] - 1]
        columns = ["strength", "betweenness", "closeness", "clustering"]
        np.testing.assert_allclose(found, expected[columns], atol=1e-8, err_msg=graph)
