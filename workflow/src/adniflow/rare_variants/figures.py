"""Figures of the rare-variant study."""

import pandas as pd
from matplotlib.figure import Figure

from adniflow.plotting.style import GREY, panels

_TITLES = {"validated": "Validated: unsigned", "published": "Published: signed by the labels"}


def stability_paths(paths: dict[str, pd.DataFrame], cutoff: float) -> Figure:
    """Selection probability along the lasso path, with the five leading genes named."""
    figure, axes = panels(1, len(paths), sharey=True)
    for panel, (standing, table) in zip(axes, paths.items(), strict=True):
        for rank, (gene, rows) in enumerate(table.groupby("gene", sort=False)):
            look = {"label": gene, "zorder": 3} if rank < 5 else {"color": "#CCCCCC", "lw": 0.6}
            panel.plot(rows["step"], rows["probability"], **look)
        panel.axhline(cutoff, color=GREY, linestyle="--", label="cutoff")
        panel.set(title=_TITLES[standing], xlabel="Step along the lasso path", ylim=(0, 1.02))
        panel.legend(loc="upper left", bbox_to_anchor=(1, 1), handlelength=1.2)
    axes[0].set_ylabel("Selection probability (share of fits)")
    return figure
