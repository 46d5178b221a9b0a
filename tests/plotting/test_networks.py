from itertools import combinations

import networkx as nx
import pytest

from adniflow.plotting.networks import draw_network, network_layout
from adniflow.plotting.style import panels


@pytest.mark.parametrize("nodes", [0, 1, 2, 30, 110])
def test_labels_do_not_overlap(nodes):
    graph = nx.relabel_nodes(nx.gnm_random_graph(nodes, nodes, seed=1), "GENE{}".format)
    figure, (axes,) = panels(height=5.2)
    draw_network(axes, network_layout(graph.edges, graph), graph.edges, bold=graph)
    figure.draw_without_rendering()
    boxes = [text.get_bbox_patch().get_window_extent() for text in axes.texts]
    assert len(boxes) == nodes
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
