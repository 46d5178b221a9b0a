"""Figures of the co-expression study."""

from collections.abc import Sequence

import networkx as nx
import pandas as pd
from matplotlib.figure import Figure

from adniflow.plotting.style import PALETTE, panels


def stage_networks(edges: pd.DataFrame, stages: Sequence[str], most: int = 60) -> Figure:
    """Each stage's strongest edges, with every gene in the same place throughout."""
    strength = edges["partial_correlation"].abs()
    shown = edges.assign(strength=strength).sort_values("strength").groupby("stage").tail(most)
    union = nx.from_pandas_edgelist(shown, "gene_a", "gene_b")
    layout = nx.spring_layout(union, seed=1, k=0.5)
    rows = -(-len(stages) // 2)
    figure, axes = panels(rows, 2, height=4 * rows)
    for panel in axes:
        panel.set_axis_off()
    for panel, stage in zip(axes, stages, strict=False):
        for edge in shown[shown["stage"] == stage].itertuples():
            x, y = zip(layout[edge.gene_a], layout[edge.gene_b], strict=True)
            colour = PALETTE[0 if edge.partial_correlation > 0 else 1]
            panel.plot(x, y, color=colour, linewidth=0.3 + 8 * edge.strength, alpha=0.6)
        for gene, (x, y) in layout.items():
            panel.text(x, y, gene, size=6.5, ha="center", va="center")
        title = f"{stage}: {(edges['stage'] == stage).sum()} edges"
        panel.set(title=title, xlim=(-1.1, 1.1), ylim=(-1.1, 1.1))
    return figure
