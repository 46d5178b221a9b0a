import numpy as np
import pandas as pd
from tests.support import shared

from adniflow.coexpression import centralities, global_clustering

TNET = {"degree": "strength", "neighbours": "degree", "closeness_per_gene": "n_closeness"}


def test_centralities_match_tnet():
    folder = shared("reference/coexpression")
    nodes = pd.read_csv(folder / "tnet_nodes.csv")
    whole = pd.read_csv(folder / "tnet_global.csv", index_col="graph")
    for graph, edges in pd.read_csv(folder / "tnet_edges.csv").groupby("graph"):
        weights = np.zeros((edges["n_nodes"].iloc[0],) * 2)
        weights[edges["i"] - 1, edges["j"] - 1] = edges["w"]
        expected = nodes[nodes["graph"] == graph].dropna(subset="strength")
        weights += weights.T
        found = pd.DataFrame(centralities(weights)).rename(columns=TNET).iloc[expected["node"] - 1]
        np.testing.assert_allclose(found, expected[found.columns], atol=1e-8, err_msg=graph)
        both = global_clustering(weights), global_clustering(np.sign(weights))
        np.testing.assert_allclose(both, whole.loc[graph], atol=1e-8, err_msg=graph)
