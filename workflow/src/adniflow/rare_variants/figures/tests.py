"""Tests of every gene, and their power."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from adniflow.plotting.style import GREY, PUBLISHED, VALIDATED, log_scale, panels, shorten
from adniflow.rare_variants.cohorts import title
from adniflow.rare_variants.permutation import LEVEL
from adniflow.rare_variants.power import ENOUGH

_LISTED, _POINTS = 15, 150


def network_test(table: pd.DataFrame, selection: pd.DataFrame) -> Figure:
    """The strongest genes' statistics, each with its family-wise p."""
    figure, axes = panels(1, table["cohort"].nunique(), height=4.2)
    for panel, (cohort, own) in zip(axes, table.groupby("cohort", sort=False), strict=True):
        top, selected = own.head(_LISTED), selection.query("cohort == @cohort and selected")["gene"]
        colours = np.where(top["p_fwer"] <= LEVEL, VALIDATED, "#C4C4C4")
        bars = panel.barh(range(len(top)), top["z"], color=colours)
        panel.bar_label(bars, [f"p = {p:.2g}" for p in top["p_fwer"]], padding=3, size=8)
        names = top["gene"].map(shorten) + np.where(top["gene"].isin(selected), " *", "")
        panel.set_yticks(range(len(top)), names)
        panel.set(title=title(cohort), xlabel="|z| of the propagated score statistic")
        panel.set(ylim=(len(top) - 0.4, -0.6), xlim=(0, 1.25 * max(top["z"].max(), 1)))
    key = f"Blue: family-wise p of {LEVEL} or less.   * Selected by the published recipe."
    figure.suptitle(key, x=0.01, ha="left", size=9)
    return figure


def power(table: pd.DataFrame) -> Figure:
    figure, axes = panels(1, table["cohort"].nunique(), height=3.2, sharey=True)
    for panel, (cohort, own) in zip(axes, table.groupby("cohort", sort=False), strict=True):
        for column, name, style in (("near", "hub or a neighbour", "o-"), ("hub", "hub", "s:")):
            found = 100 * own[f"power_{column}"]
            panel.plot(own["odds_ratio"], found, style, color=VALIDATED, ms=4, label=name)
        panel.axhline(100 * ENOUGH, color=GREY, linestyle="--", lw=0.8)
        log_scale(panel.xaxis)
        panel.set_xticks(own["odds_ratio"], map("{:g}".format, own["odds_ratio"]), rotation=90)
        hubs = f"hubs with about {own['median_degree'].median():.0f} neighbours"
        panel.set(title=f"{title(cohort)}: {hubs}", ylim=(-2, 102))
        panel.set_xlabel("Planted odds ratio for each neighbour carried")
    axes[0].set_ylabel("Found (% of replicates)")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper right", ncols=2)
    return figure


def skat(table: pd.DataFrame) -> Figure:
    figure, axes = panels(1, table["cohort"].nunique())
    names = {"p_burden": "burden", "p_skat": "SKAT", "p_skato": "SKAT-O"}
    for panel, (cohort, own) in zip(axes, table.groupby("cohort", sort=False), strict=True):
        tested = own[own["carriers"] > 0]
        _quantiles(panel, cohort, {name: tested[p] for p, name in names.items()}, len(own))
    return figure


def gene_tests(signed: pd.DataFrame, unsigned: pd.DataFrame) -> Figure:
    figure, axes = panels(1, signed["cohort"].nunique())
    for panel, (cohort, own) in zip(axes, signed.groupby("cohort", sort=False), strict=True):
        panel.set_prop_cycle(color=[PUBLISHED, VALIDATED])
        other = unsigned.query("cohort == @cohort")
        series = {"signed scores (published)": own["p"], "unsigned scores (validated)": other["p"]}
        _quantiles(panel, cohort, series, len(own))
    return figure


def _quantiles(panel: Axes, cohort: str, series: Mapping[str, pd.Series], tests: int) -> None:
    """A QQ plot, thinned where the points would merge."""
    for name, p in series.items():
        ranks = np.unique(np.geomspace(1, max(len(p), 1), _POINTS).round().astype(int))[: len(p)]
        observed = -np.log10(np.sort(p)[ranks - 1])
        panel.plot(-np.log10(ranks / (len(p) + 1)), observed, ".", markersize=4.5, label=name)
    end = np.log10(tests + 1)
    panel.plot([0, end], [0, end], color=GREY, lw=0.8)
    panel.axhline(-np.log10(LEVEL / tests), color=GREY, linestyle="--", label="Bonferroni")
    panel.set(title=title(cohort), xlabel="Expected -log10 p", ylabel="Observed -log10 p")
    panel.set_ylim(0, 1.35 * panel.get_ylim()[1])  # room for the legend
    panel.legend(loc="upper left", ncols=2, fontsize=8, columnspacing=1)
