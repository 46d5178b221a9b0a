"""Figures of accuracy. The published value is always drawn beside the nested one."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from adniflow.plotting.charts import nothing_to_show, ranked_bars
from adniflow.plotting.style import GREY, PUBLISHED, VALIDATED, panels, shorten

_MOST_BARS = 15
_NAMES = {"published": "as published (optimistic)", "nested": "nested"}


def accuracy_figures(tables: Mapping[str, pd.DataFrame]) -> Iterator[tuple[str, Figure]]:
    accuracy, evaluations = tables["accuracy"], tables["evaluations"]
    name = accuracy["contrast"].iloc[0]
    main = {key: table[table["contrast"] == name] for key, table in tables.items()}
    yield "accuracy", by_family(accuracy, "contrast", "MCC, mean of ten classifiers")
    yield "classifiers", by_family(main["classifiers"], "classifier", "MCC")
    yield "roc", roc_curves(main["roc"], main["accuracy"])
    yield "null", null_distributions(main["null"], main["accuracy"])
    yield "stability", stability(main["stability"], list(main["accuracy"]["features"]))
    rivals = main["evaluations"].query("protocol == 'cv' and sample == contrast")
    yield (
        "rivals",
        by_family(rivals.assign(rival=rivals["features"], features=name), "rival", "MCC"),
    )
    if len(later := evaluations.query("protocol == 'month12'")):
        matched = np.where(later["sample"].str.endswith("matched"), ", matched", "")
        yield "month12", by_family(later.assign(row=later["contrast"] + matched), "row", "MCC")


def by_family(table: pd.DataFrame, row: str, measure: str) -> Figure:
    """A panel for each family, and in it a line for each value of the column `row`."""
    labels, families = list(table[row].unique()), table.groupby("features", sort=False)
    height = 1.6 + 0.22 * len(labels)
    figure, grid = panels(1, len(families), height=height, sharex=True, sharey=True)
    for axes, (family, part) in zip(grid, families, strict=True):
        places = [labels.index(label) for label in part[row]]
        if "mcc_low" in part:
            ends = part["mcc_low"], part["mcc_high"]
            axes.hlines(places, *ends, VALIDATED, alpha=0.4, lw=2.5, label="95% interval")
        axes.plot(part["mcc_nested"], places, "o", color=VALIDATED, ms=4.5, label=_NAMES["nested"])
        hollow = {"color": PUBLISHED, "mfc": "none", "label": _NAMES["published"]}
        axes.plot(part["mcc_published"], places, "D", ms=5, **hollow)
        axes.axvline(0, color=GREY, lw=0.8)
        axes.grid(axis="y", alpha=0.2)
        axes.tick_params(axis="y", length=0)
        axes.set_title(family)
    grid[0].set_yticks(range(len(labels)), labels, size=8.5)
    grid[0].set_ylim(len(labels) - 0.5, -0.5)
    grid[len(grid) // 2].set_xlabel(measure)
    return _with_legend(figure, grid[0])


def roc_curves(roc: pd.DataFrame, accuracy: pd.DataFrame) -> Figure:
    figure, grid = panels(1, len(accuracy), height=3.5, sharey=True)
    for axes, row in zip(grid, accuracy.itertuples(), strict=True):
        curve = roc[roc["features"] == row.features]
        for (name, label), colour in zip(_NAMES.items(), (PUBLISHED, VALIDATED), strict=True):
            points = curve["false_positive_rate"], curve[f"sensitivity_{name}"]
            axes.plot(*points, color=colour, label=label)
        axes.plot([0, 1], [0, 1], color=GREY, lw=0.8, ls="--")
        areas = f"AUC {row.auc_published:.2f} as published\n{row.auc_nested:.2f} nested"
        axes.text(1, 0.02, f"{areas} ({row.auc_low:.2f} to {row.auc_high:.2f})", ha="right")
        axes.set(title=row.features, xlabel="1 - specificity")
    grid[0].set_ylabel("Sensitivity")
    return _with_legend(figure, grid[0])


def null_distributions(null: pd.DataFrame, accuracy: pd.DataFrame) -> Figure:
    figure, grid = panels(1, len(accuracy), height=3, sharex=True)
    for axes, row in zip(grid, accuracy.itertuples(), strict=True):
        shuffled = null["mcc"][null["features"] == row.features]
        edges = np.arange(shuffled.min() // 0.03 - 0.5, shuffled.max() // 0.03 + 2) * 0.03
        axes.hist(shuffled, edges, color=GREY, histtype="stepfilled", label="shuffled labels")
        axes.axvline(row.mcc_tested, color=VALIDATED, label="true labels")
        axes.set(title=f"{row.features}: p = {row.p:.2g}", xlabel="Nested MCC of a discriminant")
    grid[0].set_ylabel("Shuffles")
    return _with_legend(figure, grid[0])


def stability(shares: pd.DataFrame, families: Sequence[str]) -> Figure:
    """How often each analyte is used, alone or in a pair."""
    used = shares[(shares["kind"] == "analyte") | (shares["features"] == "analytes")]
    parts = [used[used["features"] == family].head(_MOST_BARS) for family in families]
    rows = max(*map(len, parts), 3)
    figure, grid = panels(1, len(families), height=1.3 + 0.2 * rows, sharex=True)
    for axes, family, part in zip(grid, families, parts, strict=True):
        axes.set(title=family, xlabel="Share of folds", xlim=(0, 1))
        names = [shorten(name, 66 // len(families)) for name in part["feature"]]
        ranked_bars(axes, names, {"share": part["share"]})
        for bar, member in zip(axes.patches, part["in_signature"], strict=True):
            bar.set_color(VALIDATED if member else GREY)
        axes.set_ylim(rows - 0.5, -0.5)
        axes.tick_params(axis="y", labelsize=8)
        if not len(part):
            nothing_to_show(axes, "No fold chose any")
    keys, meanings = [Patch(color=VALIDATED), Patch(color=GREY)], ["in the signature", "not in it"]
    figure.legend(keys, meanings, loc="outside upper right", ncols=2)
    return figure


def _with_legend(figure: Figure, axes: Axes) -> Figure:
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper right", ncols=3)
    return figure
