"""The paper's filter: each edge against fits to data whose genes are independent."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from adniflow.coexpression.fused import FusedFit, upper
from adniflow.coexpression.stages import Stages
from adniflow.stats.draws import Draws
from adniflow.stats.multiplicity import TIE, permutation_p


def count_exceeding(stages: Stages, fit: FusedFit, draws: Draws) -> NDArray[np.int32]:
    """Count the shuffles in which each edge is at least as strong (stages x pairs)."""
    observed = np.abs(fit.partial_correlations) * (1 - TIE)
    counts = np.zeros(observed.shape, dtype=np.int32)
    for rng in draws:
        null = stages.with_genes_shuffled(rng).fit(fit.l1, fit.l2)
        counts += np.abs(null.partial_correlations) >= observed
    return counts


def edge_table(
    stages: Stages, fit: FusedFit, exceeding: NDArray[np.int32], permutations: int
) -> pd.DataFrame:
    """List every non-zero pair of every stage with its empirical p-value."""
    first, second = np.triu_indices(len(stages.genes), 1)
    precision = upper(fit.precision)
    stage, pair = np.nonzero(precision)
    return pd.DataFrame(
        {
            "stage": np.array(stages.names)[stage],
            "gene_a": stages.genes[first[pair]],
            "gene_b": stages.genes[second[pair]],
            "precision": precision[stage, pair],
            "partial_correlation": fit.partial_correlations[stage, pair],
            "p": permutation_p(exceeding[stage, pair], permutations),
        }
    )
