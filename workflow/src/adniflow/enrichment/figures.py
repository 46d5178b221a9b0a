"""Figures of the enrichment study."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from adniflow.plotting.charts import ranked_bars
from adniflow.plotting.style import GREY, panels


def top_sets(published: pd.DataFrame, validated: pd.DataFrame, most: int = 8) -> Figure:
    """Bars of each test's best sets: the paper's p beside the family-wise one."""
    both = published.merge(validated, on=["test", "set"], suffixes=("", "_validated"))
    tests = both.groupby("test", sort=False)
    figure, axes = panels(len(tests), height=0.6 + 2.2 * len(tests), sharex=True)
    for panel, (test, rows) in zip(axes, tests, strict=True):
        rows = rows.sort_values(["p", "p_fwer", "p_chisq"]).head(most)
        series = {
            "Validated: family-wise p": -np.log10(rows["p_fwer"]),
            "Published: unadjusted p": -np.log10(rows["p"]),
        }
        ranked_bars(panel, rows["set"].tolist(), series)
        panel.axvline(-np.log10(0.05), color=GREY, linestyle="--", label="p = 0.05")
        panel.set_title("Main effect" if test == "main" else f"Interaction with {test}")
    axes[-1].set_xlabel("Evidence (-log10 p)")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper right", ncols=3)
    return figure
