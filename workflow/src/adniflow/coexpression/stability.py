"""How often an edge comes back when each stage's people are drawn again."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from adniflow.coexpression.edges import edge_table
from adniflow.coexpression.fused import FusedFit
from adniflow.coexpression.stages import Stages
from adniflow.stats.draws import Draws


def count_recurring(stages: Stages, fit: FusedFit, draws: Draws) -> NDArray[np.int32]:
    """Count the resamples that hold each edge with its observed sign (stages x pairs)."""
    counts = np.zeros(fit.partial_correlations.shape, dtype=np.int32)
    for rng in draws:
        again = stages.resampled(rng).fit(fit.l1, fit.l2)
        counts += again.partial_correlations * fit.partial_correlations > 0
    return counts


def stable_edges(
    stages: Stages, fit: FusedFit, shards: Iterable[NDArray[np.int32]], resamples: int
) -> pd.DataFrame:
    """List the edges with the share of resamples that hold them."""
    counts = np.sum(list(shards), axis=0)[fit.partial_correlations != 0]
    return edge_table(stages, fit).assign(stability=counts / resamples)
