"""Choosing the penalties."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from adniflow.coexpression.fused import upper
from adniflow.coexpression.stages import Stages


def penalty_grid(stages: Stages, l1: Sequence[float], l2: Sequence[float]) -> pd.DataFrame:
    """Fit every pair of penalties. AIC is the deviance plus twice the edges of all stages."""
    rows = []
    for penalties in product(l1, l2):
        fit = stages.fit(*penalties)
        edges = np.count_nonzero(upper(fit.precision))
        rows.append((*penalties, stages.sizes @ fit.losses, edges, fit.gap))
    grid = pd.DataFrame(rows, columns=["l1", "l2", "deviance", "edges", "duality_gap"])
    grid["aic"] = grid["deviance"] + 2 * grid["edges"]
    grid["chosen"] = grid.index == grid["aic"].idxmin()
    return grid


def chosen_penalties(grid: pd.DataFrame) -> tuple[float, float]:
    l1, l2 = grid.loc[grid["chosen"], ["l1", "l2"]].iloc[0]
    return l1, l2
