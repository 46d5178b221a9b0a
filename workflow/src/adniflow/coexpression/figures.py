"""Charts of the penalties, of the paper's summaries beside their null, and of the trend tests."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from adniflow.coexpression.edges import ALPHA
from adniflow.coexpression.graphs import Tables
from adniflow.coexpression.refits import EDGES, GENES, HUB, MODULE_HUB
from adniflow.plotting.charts import nothing_to_show, ranked_bars
from adniflow.plotting.style import GREY, PUBLISHED, SEQUENTIAL, VALIDATED, panels, shorten

NULL_LABEL = "Shuffled stages: median and 95% range"


def charts(tables: Tables, stages: Sequence[str]) -> Iterator[tuple[str, Figure]]:
    nulls = tables["nulls"].set_index("quantity")
    yield "penalties", penalties(tables["penalties"])
    yield "counts", counts(nulls)
    yield "patterns", patterns(tables["changing_edges"], nulls, stages)
    yield "hubs", hubs(tables["hubs"], nulls)
    yield "clustering", curve(nulls, "Clustering in", stages, "Global weighted clustering")
    yield "edge_counts", curve(nulls, "Edges in", stages, "Edges that pass the filter")
    yield "edge_trends", edge_trends(tables["edge_trends"])
    yield "stability", stability(tables["stable"], stages)


def penalties(grid: pd.DataFrame) -> Figure:
    figure, axes = panels(1, 2)
    for panel, name, choice, title in (
        (axes[0], "aic", "chosen", "Published: an edge counts in every stage"),
        (axes[1], "aic_fused", "chosen_fused", "Validated: a fused edge counts once"),
    ):
        excess = grid.pivot(index="l1", columns="l2", values=name) - grid[name].min()
        image = panel.imshow(excess, cmap=SEQUENTIAL, aspect="auto", origin="lower", vmin=0)
        best = grid[grid[choice]].iloc[0]
        place = excess.columns.get_loc(best["l2"]), excess.index.get_loc(best["l1"])
        panel.plot(*place, "*", color="white", markersize=13)
        panel.set_xticks(range(excess.shape[1]), [f"{value:.2g}" for value in excess.columns])
        panel.set_yticks(range(excess.shape[0]), [f"{value:.2g}" for value in excess.index])
        panel.set(title=title, xlabel="Fusion (l2)", ylabel="Sparsity (l1)")
        figure.colorbar(image, ax=panel, label="AIC above the lowest")
    return figure


def counts(nulls: pd.DataFrame) -> Figure:
    figure, axes = panels(3, 1, height=3)
    for panel, name in zip(axes, (EDGES, GENES, "Edges of the early module"), strict=True):
        row = nulls.loc[name]
        panel.hlines(0, row["null_low"], row["null_high"], GREY, linewidth=8, alpha=0.35)
        panel.plot(row["null_median"], 0, "|", color=GREY, markersize=14, label=NULL_LABEL)
        panel.plot(row["observed"], 0, "o", color=PUBLISHED, label="True stages", clip_on=False)
        panel.set(title=f"{name}: {row['observed']:.0f}, p = {row['p']:.2g}", yticks=[])
        panel.set_xlim(0, 1.05 * max(row["observed"], row["null_high"], 1))
        panel.spines["left"].set_visible(False)
        panel.xaxis.get_major_locator().set_params(integer=True)
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper right", ncols=2)
    return figure


def patterns(edges: pd.DataFrame, nulls: pd.DataFrame, stages: Sequence[str]) -> Figure:
    """The trajectories of the 16 largest clusters, as changes from the first stage."""
    shown = sorted(edges["pattern"].value_counts().head(16).index)
    if not shown:
        return _empty("No edge rises or falls throughout")
    columns = min(len(shown), 4)
    rows = -(-len(shown) // columns)
    figure, axes = panels(rows, columns, height=0.7 + 1.6 * rows, sharey=True)
    for panel, pattern in zip(axes, shown, strict=False):
        weights = edges.loc[edges["pattern"] == pattern, [f"r_{s}" for s in stages]].to_numpy()
        change = weights - weights[:, :1]
        lines = [np.column_stack([range(len(stages)), row]) for row in change[:40]]
        panel.add_collection(LineCollection(lines, colors="#C4C4C4", linewidths=0.6))
        panel.plot(change.mean(axis=0), color=PUBLISHED)
        null = "shuffled: {null_low:.0f} to {null_high:.0f}".format(
            **nulls.loc[f"Pattern {pattern}"]
        )
        name = " ".join(pattern.replace("-", "\N{MINUS SIGN}"))
        panel.set_title(f"{name}\nedges: {len(change)}; {null}", size=8.5)
        _stage_ticks(panel, stages, 24 // len(stages) * 4 // columns)
    for panel in axes[len(shown) :]:
        panel.set_axis_off()
    figure.supylabel("Change in partial correlation", size=9.5)
    return figure


def hubs(table: pd.DataFrame, nulls: pd.DataFrame) -> Figure:
    figure, axes = panels(1, 2, height=3.3)
    for panel, module, quantity, title in (
        (axes[0], "all", HUB, "All monotone edges"),
        (axes[1], "early", MODULE_HUB, "Early module"),
    ):
        top, null = table[table["module"] == module].head(10), nulls.loc[quantity]
        ranked_bars(panel, top["gene"].tolist(), {"": top["edges"]})
        for bar in panel.patches:
            bar.set_color(PUBLISHED)
        panel.axvspan(null["null_low"], null["null_high"], color=GREY, alpha=0.2, linewidth=0)
        panel.axvline(null["null_median"], color=GREY, label=f"Top hub. {NULL_LABEL}")
        panel.set(title=title, xlabel="Edges", xlim=(0, None))
        panel.xaxis.get_major_locator().set_params(integer=True)
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper right")
    return figure


def curve(nulls: pd.DataFrame, prefix: str, stages: Sequence[str], label: str) -> Figure:
    rows, places = nulls.loc[[f"{prefix} {stage}" for stage in stages]], range(len(stages))
    if rows["observed"].isna().all():
        return _empty("No gene has two neighbours, so clustering is undefined")
    figure, (axes,) = panels(height=3)
    axes.fill_between(places, rows["null_low"], rows["null_high"], color=GREY, alpha=0.2, lw=0)
    axes.plot(places, rows["null_median"], color=GREY, label=NULL_LABEL)
    axes.plot(places, rows["observed"], "o-", color=PUBLISHED, label="True stages")
    axes.set_ylabel(label)
    _stage_ticks(axes, stages, 80 // len(stages))
    figure.legend(loc="outside upper right", ncols=2)
    return figure


def edge_trends(trends: pd.DataFrame, most: int = 15) -> Figure:
    top = trends.head(most)
    figure, (axes,) = panels(height=1.2 + 0.22 * len(top))
    found = top["q"] <= ALPHA
    names = [
        f"{shorten(a, 16)} with {shorten(b, 16)}" for a, b in top[["gene_a", "gene_b"]].to_numpy()
    ]
    ranked_bars(axes, names, {"": top["z"]})
    for bar, passed in zip(axes.patches, found, strict=True):
        bar.set_color(VALIDATED if passed else "#C4C4C4")
    axes.bar_label(axes.containers[0], [f"q = {q:.2g}" for q in top["q"]], padding=3, size=8)
    axes.axvline(0, color=GREY, linewidth=0.7)
    axes.use_sticky_edges = False
    axes.margins(x=0.13)
    axes.set_xlabel("Trend statistic (z): positive if the partial correlation rises")
    axes.set_title(f"Edges with q of 0.05 or less: {(trends['q'] <= ALPHA).sum()} of {len(trends)}")
    return figure


def stability(edges: pd.DataFrame, stages: Sequence[str]) -> Figure:
    if edges.empty:
        return _empty("The validated networks have no edges")
    figure, (axes,) = panels(height=3)
    levels = np.linspace(0, 1, 101)
    for stage in stages:
        shares = edges.loc[edges["stage"] == stage, "stability"].to_numpy()
        axes.plot(levels, (shares[:, None] >= levels - 1e-9).sum(axis=0), label=shorten(stage, 20))
    axes.set(xlabel="Share of resamples", ylabel="Edges found at least that often", ylim=(0, None))
    figure.legend(loc="outside right upper")
    return figure


def _stage_ticks(axes: Axes, stages: Sequence[str], letters: int) -> None:
    names = [shorten(stage, max(letters, 3)) for stage in stages]
    axes.set_xticks(range(len(stages)), names, size=8.5)


def _empty(reason: str) -> Figure:
    figure, (axes,) = panels(height=1.2)
    nothing_to_show(axes, reason)
    return figure
