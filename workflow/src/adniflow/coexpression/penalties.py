"""Choosing the penalties."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from adniflow.coexpression.fused import upper
from adniflow.coexpression.stages import Stages

_CHOICE = {"published": "chosen", "validated": "chosen_fused"}


def penalty_grid(stages: Stages, l1: Sequence[float], l2: Sequence[float]) -> pd.DataFrame:
    """Fit every pair of penalties, and mark the best by each criterion.

    The paper's `aic` charges an edge once per stage, so it cannot reward fusion. `aic_fused`
    charges a run of equal values once. A fit that does not converge is flagged, and never chosen.
    """
    rows = []
    for penalties in product(dict.fromkeys(l1), dict.fromkeys(l2)):
        row: dict[str, object] = {"l1": penalties[0], "l2": penalties[1]}
        try:
            fit = stages.fit(*penalties)
        except ArithmeticError:
            rows.append(row)
            continue
        row |= {"deviance": stages.sizes @ fit.losses, "fused_df": fit.fused_df}
        row |= {"edges": np.count_nonzero(upper(fit.precision)), "duality_gap": fit.gap}
        rows.append(row)
    grid = pd.DataFrame(rows, columns=["l1", "l2", "deviance", "edges", "fused_df", "duality_gap"])
    grid["converged"] = grid["deviance"].notna()
    if not grid["converged"].any():
        raise ArithmeticError("the solver converged for no pair of penalties; raise l1")
    for name, size, choice in (
        ("aic", "edges", "chosen"),
        ("aic_fused", "fused_df", "chosen_fused"),
    ):
        grid[name] = grid["deviance"] + 2 * grid[size]
        # Fits that are the same but for rounding go to the first of them.
        grid[choice] = grid.index == (grid[name] <= grid[name].min() + 1e-3).idxmax()
    ends = [
        grid[name].isin(grid[name].agg(["min", "max"])) & (grid[name].nunique() > 1)
        for name in ("l1", "l2")
    ]
    grid["on_border"] = ends[0] | ends[1]
    return grid


def chosen_penalties(grid: pd.DataFrame, standing: str = "published") -> tuple[float, float]:
    l1, l2 = grid.loc[grid[_CHOICE[standing]], ["l1", "l2"]].iloc[0]
    return l1, l2


def border_warnings(grid: pd.DataFrame) -> list[str]:
    return [
        "The {} choice of penalties (l1 = {:g}, l2 = {:g}) lies on the border of the grid.".format(
            standing, *chosen_penalties(grid, standing)
        )
        for standing, choice in _CHOICE.items()
        if (grid[choice] & grid["on_border"]).any()
    ]
