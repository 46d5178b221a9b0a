"""Over-representation of each cluster's genes in the pathways, among the analysed genes."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from adniflow.coexpression.changes import Changes
from adniflow.stats.multiplicity import benjamini_hochberg

COLUMNS = ["pattern", "set", "genes", "size", "overlap", "p", "q"]


def cluster_enrichment(changes: Changes, pathways: Mapping[str, Sequence[str]]) -> pd.DataFrame:
    """Test every cluster in every pathway. `q` adjusts over all of them."""
    if not (pathways and changes.clusters):
        return pd.DataFrame(columns=COLUMNS)
    from adniflow.stats.overlap import membership, overlap_p  # slow to import

    genes = changes.stages.genes.to_numpy(str)
    members = membership(pathways, genes).toarray()
    chosen = np.array([changes.degrees(pairs) > 0 for pairs in changes.clusters.values()])
    cluster, pathway = np.indices((len(chosen), len(members))).reshape(2, -1)
    counts = (chosen @ members.T).ravel(), members.sum(axis=1)[pathway], chosen.sum(axis=1)[cluster]
    p = overlap_p(*counts, len(genes))
    names = np.array(list(changes.clusters))[cluster], np.array(list(pathways))[pathway]
    columns = [*names, *reversed(counts), p, benjamini_hochberg(p)]
    return pd.DataFrame(dict(zip(COLUMNS, columns, strict=True)))
