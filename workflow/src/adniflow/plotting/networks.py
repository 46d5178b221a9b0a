"""Networks whose nodes are their own labels, placed so that no two overlap."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import linear_sum_assignment

from adniflow.plotting.style import GREY, shorten

Pair = tuple[str, str]
_LONGEST_LABEL = 14


@dataclass(frozen=True)
class Layout:
    """Each node's place in the unit square, and the font size at which the labels fit."""

    places: dict[str, NDArray[np.float64]]
    font_size: float


def network_layout(
    pairs: Iterable[Pair], nodes: Iterable[str] = (), *, inches: tuple[float, float] = (8.5, 5.0)
) -> Layout:
    """Place the ends of `pairs`, and any further `nodes`, on an axes of about `inches`.

    Nodes are spread by their distances in the graph, then each takes a cell of its own in a
    brick pattern. Up to about 100 nodes stay readable at the default size.
    """
    graph = nx.Graph()
    pairs = sorted(pairs)
    graph.add_nodes_from(sorted({*nodes, *(end for pair in pairs for end in pair)}))
    graph.add_edges_from(pairs)
    if len(graph) < 2:
        return Layout(dict.fromkeys(graph, np.full(2, 0.5)), 9.0)
    letters = min(max(len(str(node)) for node in graph), _LONGEST_LABEL)
    font_size = 9.0
    while len(cells := _bricks(inches, letters, font_size)) < 1.6 * len(graph):
        font_size *= 0.95
    wanted = _spread(graph)
    cost = (((wanted[:, None] - cells) * inches) ** 2).sum(axis=2)
    return Layout(dict(zip(graph, cells[linear_sum_assignment(cost)[1]], strict=True)), font_size)


def draw_network(
    axes: Axes,
    layout: Layout,
    pairs: Iterable[Pair],
    *,
    widths: ArrayLike = 1.0,
    edge_colours: str | Sequence[str] = GREY,
    node_colours: Mapping[str, str] | None = None,
    bold: Iterable[str] = (),
) -> None:
    """Draw `pairs` and every node of the layout. A node's colour tints its label."""
    ends = np.array([[layout.places[end] for end in pair] for pair in pairs]).reshape(-1, 2, 2)
    start, stop, along = ends[:, :1], ends[:, 1:], np.linspace(0, 1, 9)[:, None]
    # A slight bow keeps an edge from running through the labels that lie in line with it.
    bow = (stop - start)[..., ::-1] * (0.3, -0.3) * along * (1 - along)
    curves = list(start + along * (stop - start) + bow)
    axes.add_collection(LineCollection(curves, linewidths=widths, colors=edge_colours, alpha=0.7))
    stressed = set(bold)
    for node, (x, y) in layout.places.items():
        colour = np.array(to_rgb((node_colours or {}).get(node, "#C8C8C8")))
        box = {"boxstyle": "round,pad=0.2", "fc": 0.7 + 0.3 * colour, "ec": colour, "lw": 0.8}
        axes.text(
            x,
            y,
            shorten(str(node), _LONGEST_LABEL),
            size=layout.font_size,
            weight="bold" if node in stressed else "normal",
            ha="center",
            va="center",
            bbox=box,
            in_layout=False,
        )
    axes.set(xlim=(0, 1), ylim=(0, 1))
    axes.set_axis_off()


def _bricks(inches: tuple[float, float], letters: int, font_size: float) -> NDArray[np.float64]:
    columns = max(int(72 * inches[0] / ((0.72 * letters + 1.6) * font_size)), 1)
    rows = max(int(72 * inches[1] / (2.4 * font_size)), 1)
    return np.array(
        [
            ((column + 0.5 + row % 2 / 2) / columns, (row + 0.5) / rows)
            for row in range(rows)
            for column in range(columns - row % 2)
        ]
    )


def _spread(graph: nx.Graph) -> NDArray[np.float64]:
    """Kamada-Kawai places, with separate components held just beyond the longest path."""
    steps = nx.floyd_warshall_numpy(graph)
    steps = np.minimum(steps, max(steps[np.isfinite(steps)].max() + 1, 3)) ** 0.8
    distances = {a: dict(zip(graph, row, strict=True)) for a, row in zip(graph, steps, strict=True)}
    start = nx.spring_layout(graph, seed=1)
    places = np.array(list(nx.kamada_kawai_layout(graph, distances, start).values()))
    places -= places.min(axis=0)
    return 0.06 + 0.88 * places / np.maximum(places.max(axis=0), 1e-9)
