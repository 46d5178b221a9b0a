"""Figures of the paper's simulations."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from adniflow.enrichment.sets import ALPHA
from adniflow.enrichment.trials import NULL
from adniflow.plotting.style import GREY, PALETTE, panels


def trial_figures(
    trials: pd.DataFrame, curves: pd.DataFrame, null: pd.DataFrame
) -> Iterator[tuple[str, Figure]]:
    yield "roc", roc(curves)
    yield "set_size", set_size(trials[trials["scenario"] == NULL], null.iloc[0])


def roc(curves: pd.DataFrame) -> Figure:
    scenarios = curves.groupby("scenario", sort=False)
    figure, axes = panels(1, len(scenarios), sharey=True)
    for panel, (scenario, rows) in zip(axes, scenarios, strict=True):
        for method, curve in rows.groupby("method", sort=False):
            panel.plot(curve["fpr"], curve["tpr"], label=method, linewidth=1.2)
        panel.set(title=f"Expression: {scenario}", xlabel="False positive rate", ylim=(0, 1.02))
    axes[0].set_ylabel("True positive rate")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper right", ncols=4)
    return figure


def set_size(rows: pd.DataFrame, summary: pd.Series) -> Figure:
    figure, (axes,) = panels()
    sizes, evidence = rows["size"], -np.log10(rows["gslrt"])
    axes.scatter(sizes, evidence, 12, GREY, alpha=0.5, linewidths=0, rasterized=True)
    ends = np.array([sizes.min(), sizes.max()])
    axes.plot(ends, np.polyval(np.polyfit(sizes, evidence, 1), ends), label="Fitted line")
    axes.axhline(-np.log10(ALPHA), color=PALETTE[1], linestyle="--", label="p = 0.05")
    title = "No effect: {fpr:.1%} rejected; r = {correlation:.3f} ({low:.3f} to {high:.3f})"
    axes.set(title=title.format(**summary), xlabel="Genes in the set", ylabel="-log10 p")
    axes.xaxis.get_major_locator().set_params(integer=True)
    figure.legend(loc="outside upper right", ncols=2)
    return figure
