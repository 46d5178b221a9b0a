"""Drawings of the networks."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from adniflow.coexpression.false_edges import FREQUENT
from adniflow.coexpression.graphs import ENDS, Tables, file_name, gene_subnetwork, kept_edges
from adniflow.plotting.charts import nothing_to_show
from adniflow.plotting.networks import Layout, draw_network, network_layout
from adniflow.plotting.style import GREY, PALETTE, panels, shorten

MOST_GENES, MOST_EDGES = 75, 90
SIGNS = ("Positive partial correlation", "Negative")


def network_figures(tables: Tables, stages: Sequence[str]) -> Iterator[tuple[str, Figure]]:
    yield from stage_networks(tables, stages)
    yield "false_edges", false_edges(tables, stages)

    genes, edges = gene_subnetwork(tables, stages[0])
    title = f"Monotone genes in stage {shorten(stages[0])}"
    weights = edges["partial_correlation"]
    yield (
        "changing_genes",
        _single(tables, edges, weights, title, SIGNS, genes if len(genes) <= MOST_GENES else []),
    )

    early = tables["changing_edges"][tables["changing_edges"]["early"].astype(bool)]
    change = early[f"r_{stages[-1]}"] - early[f"r_{stages[0]}"]
    hubs = tables["hubs"].query("module == 'early'")["gene"].head(5)
    yield "module", _single(tables, early, change, "Early module", ("Rises", "Falls"), bold=hubs)


def stage_networks(tables: Tables, stages: Sequence[str]) -> Iterator[tuple[str, Figure]]:
    """The same strong pairs in every stage, with every gene in the same place throughout."""
    edges = kept_edges(tables)
    strength = edges["partial_correlation"].abs().groupby([edges[end] for end in ENDS]).max()
    pairs = strength.reset_index()
    pairs = pairs.loc[_strongest(pairs, pairs["partial_correlation"]), ENDS]
    small = len(np.unique(pairs)) <= 30
    layout = network_layout(_pairs(pairs), inches=(4.3, 3.3) if small else (8.7, 5.2))
    together = 4 if small else 1
    for start in range(0, len(stages), together):
        names = stages[start : start + together]
        rows = -(-len(names) // 2)
        figure, axes = panels(rows, 2, height=3.7 * rows + 0.7) if small else panels(height=6.4)
        for panel in axes:
            panel.set_axis_off()
        for panel, stage in zip(axes, names, strict=False):
            own = edges[edges["stage"] == stage]
            shown = own.merge(pairs)
            _draw(panel, tables, layout, shown, shown["partial_correlation"], strength.max())
            panel.set_title(f"Stage {shorten(stage, 20)}: {len(shown)} of {len(own)} edges shown")
        _legend(figure, tables, SIGNS)
        yield f"network_{file_name(start, names[0])}", figure


def false_edges(tables: Tables, stages: Sequence[str], most: int = 50) -> Figure:
    """Genes on a ring, and the edges that fits to independent genes hold most often."""
    genes, summary = pd.Index(tables["centrality"]["gene"].unique()), tables["false_edges"]
    angles = 2 * np.pi * np.arange(len(genes)) / len(genes)
    ring, shares = np.column_stack([np.cos(angles), np.sin(angles)]), tables["false_edge_shares"]
    figure, axes = panels(len(summary) // len(stages), len(stages), height=6.4)
    for panel, row in zip(axes, summary.itertuples(), strict=True):
        rows = shares[(shares["model"] == row.model) & (shares["stage"] == row.stage)]
        rows = rows.sort_values("share").tail(most)
        ends = np.column_stack([genes.get_indexer(rows[end]) for end in ENDS])
        colours = [PALETTE[1] if share > FREQUENT else "#CCCCCC" for share in rows["share"]]
        lines = LineCollection(list(ring[ends]), colors=colours, linewidths=0.4, antialiased=False)
        panel.add_collection(lines).set_rasterized(True)
        panel.plot(*ring.T, ".", color=GREY, markersize=2, rasterized=True)
        title = f"{row.model}, {shorten(row.stage, 10)}\n{row.false_per_shuffle:.1f} per shuffle"
        title += f"\n{row.frequent} frequent, {row.ever} ever"
        panel.set_title(title, size=8.5 if len(stages) < 6 else 6, loc="center")
        panel.set(aspect="equal", xlim=(-1.05, 1.05), ylim=(-1.05, 1.05))
        panel.set_axis_off()
    return figure


def _single(
    tables: Tables,
    edges: pd.DataFrame,
    weights: pd.Series,
    title: str,
    signs: tuple[str, str],
    genes: Sequence[str] = (),
    bold: Sequence[str] = (),
) -> Figure:
    shown = edges.loc[_strongest(edges, weights)]
    nodes = len({*genes, *shown[ENDS].to_numpy().ravel()})
    if not nodes:
        figure, (axes,) = panels(height=1.2)
        nothing_to_show(axes, f"{title}: none")
        return figure
    height = 3.2 if nodes <= 30 else 5.2
    figure, (axes,) = panels(height=height + 1.2)
    layout = network_layout(_pairs(shown), genes, inches=(8.7, height))
    _draw(axes, tables, layout, shown, weights[shown.index], weights.abs().max(), bold)
    axes.set_title(f"{title}: {len(shown)} of {len(edges)} edges shown")
    _legend(figure, tables, signs)
    return figure


def _strongest(edges: pd.DataFrame, weights: pd.Series) -> list[int]:
    """Pick the heaviest edges, as far as edges and genes stay legible."""
    chosen, genes = [], set[str]()
    for row in weights.astype(float).abs().nlargest(MOST_EDGES).index:
        if len(more := genes | set(edges.loc[row, ENDS])) <= MOST_GENES:
            chosen.append(row)
            genes = more
    return chosen


def _pairs(edges: pd.DataFrame) -> list[tuple[str, str]]:
    return list(zip(edges["gene_a"], edges["gene_b"], strict=True))


def _pathway_colours(tables: Tables) -> dict[str, str]:
    return dict(zip(tables["pathways"]["set"].unique(), (*PALETTE[2:], "#8C564B"), strict=False))


def _draw(
    axes: Axes,
    tables: Tables,
    layout: Layout,
    edges: pd.DataFrame,
    weights: pd.Series,
    heaviest: float,
    bold: Sequence[str] = (),
) -> None:
    colours, first = _pathway_colours(tables), tables["pathways"].drop_duplicates("gene")
    nodes = {
        gene: colours[name] for name, gene in first[["set", "gene"]].to_numpy() if name in colours
    }
    draw_network(
        axes,
        layout,
        _pairs(edges),
        widths=0.4 + 3 * np.abs(weights.to_numpy(float)) / heaviest,
        edge_colours=[PALETTE[int(weight < 0)] for weight in weights],
        node_colours=nodes,
        bold=bold,
    )


def _legend(figure: Figure, tables: Tables, signs: tuple[str, str]) -> None:
    lines = [Line2D([], [], color=c, label=name) for c, name in zip(PALETTE, signs, strict=False)]
    boxes = [
        Patch(facecolor=(colour, 0.3), edgecolor=colour, label=shorten(name, 38))
        for name, colour in _pathway_colours(tables).items()
    ]
    figure.legend(handles=[*lines, *boxes], loc="outside upper right", ncols=3, fontsize=8)
