"""Figures of single analytes."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from adniflow.plotting.charts import ranked_bars
from adniflow.plotting.style import GREY, PUBLISHED, VALIDATED, panels

_MOST_BARS = 20


def analyte_figures(tables: Mapping[str, pd.DataFrame]) -> Iterator[tuple[str, Figure]]:
    tests, passing = tables["tests"], tables["filter"]
    yield "welch", welch_tests(tests)
    main = passing[passing["contrast"] == tests["contrast"].iloc[0]].query("features == 'analytes'")
    if len(main):
        yield "filter", filter_ranking(main)
    if len(shown := tables["apoe"].dropna(subset="mean")):
        yield "apoe", apoe_by_genotype(shown)


def welch_tests(tests: pd.DataFrame) -> Figure:
    """A volcano plot for each of the first contrasts."""
    contrasts = list(tests.groupby("contrast", sort=False))[:4]
    rows = (len(contrasts) + 1) // 2
    figure, grid = panels(rows, min(len(contrasts), 2), height=0.5 + 2.6 * rows)
    for axes, (contrast, table) in zip(grid, contrasts, strict=False):
        for chosen, colour, label in (
            (table["q"] >= 0.05, GREY, "q of 0.05 or more"),
            (table["q"] < 0.05, VALIDATED, "q under 0.05"),
        ):
            height = -np.log10(table["p"][chosen].clip(1e-300))
            axes.scatter(table["effect"][chosen], height, 14, colour, label=label, lw=0)
        axes.locator_params(axis="x", nbins=6)
        axes.axhline(2, color=PUBLISHED, lw=0.8, ls="--", label="p = 0.01")
        axes.set(title=contrast, xlabel="Cases less controls (SD)", ylabel="-log10 p")
    for axes in grid[len(contrasts) :]:
        axes.set_axis_off()
    figure.legend(*grid[0].get_legend_handles_labels(), loc="outside upper right", ncols=3)
    return figure


def filter_ranking(passing: pd.DataFrame) -> Figure:
    best = passing.head(_MOST_BARS)
    figure, (axes,) = panels(height=1.3 + 0.2 * len(best))
    ranked_bars(axes, list(best["feature"]), {"MCC": best["mcc"]})
    for bar in axes.patches:
        bar.set_color(PUBLISHED)
    title = f"{best['contrast'].iloc[0]}: the best {len(best)} of {len(passing)} that pass"
    axes.set(title=title, xlabel="MCC of the best cut, on the people who chose it (optimistic)")
    return figure


def apoe_by_genotype(means: pd.DataFrame) -> Figure:
    groups, genotypes = means.groupby("group", sort=False), sorted(set(means["genotype"]))
    figure, grid = panels(1, len(groups), height=3.2, sharey=True)
    for axes, (group, table) in zip(grid, groups, strict=True):
        places = [genotypes.index(genotype) for genotype in table["genotype"]]
        axes.errorbar(places, table["mean"], table["half_interval"], fmt="o", capsize=3)
        axes.set_xticks(range(len(genotypes)), genotypes)
        axes.set(title=group, xlabel="APOE genotype", xlim=(-0.6, len(genotypes) - 0.4))
    grid[0].set_ylabel("APOE protein as analysed\n(mean, 95% interval)")
    return figure
