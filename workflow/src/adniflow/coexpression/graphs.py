"""The networks as GraphML, for Cytoscape."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import networkx as nx
import pandas as pd

from adniflow.coexpression.edges import ALPHA

Tables = Mapping[str, pd.DataFrame]
ENDS = ["gene_a", "gene_b"]


def file_name(index: int, stage: str) -> str:
    """Return a stage's name in a form that is safe for files, and sorts in the stages' order."""
    return f"{index + 1:02}_" + re.sub(r"\W", "_", stage, flags=re.ASCII)


def kept_edges(tables: Tables) -> pd.DataFrame:
    return tables["edges"][tables["edges"]["p"] <= ALPHA]


def gene_subnetwork(tables: Tables, stage: str) -> tuple[list[str], pd.DataFrame]:
    """Return the monotone genes, and the edges among them in one stage."""
    genes = sorted(set(tables["gene_trends"].dropna(subset="direction")["gene"]))
    edges = kept_edges(tables)
    return genes, edges[(edges["stage"] == stage) & edges[ENDS].isin(genes).all(axis="columns")]


def write_graphs(tables: Tables, stages: Sequence[str], folder: str | Path) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    pathways = tables["pathways"].groupby("gene")["set"].agg(";".join).to_dict()
    for name, nodes, edges in _graphs(tables, stages):
        graph = nx.Graph()
        for gene, values in nodes.to_dict("index").items():
            known = {key: value for key, value in values.items() if pd.notna(value)}
            graph.add_node(gene, pathways=pathways.get(gene, ""), **known)
        for values in edges.to_dict("records"):
            graph.add_edge(values.pop("gene_a"), values.pop("gene_b"), **values)
        nx.write_graphml(graph, Path(folder, f"{name}.graphml"), named_key_ids=True)


def _graphs(
    tables: Tables, stages: Sequence[str]
) -> Iterator[tuple[str, pd.DataFrame, pd.DataFrame]]:
    """Yield a name, the nodes' attributes by gene, and the edges."""
    centrality = tables["centrality"].set_index("gene")
    for index, stage in enumerate(stages):
        nodes = centrality[centrality["stage"] == stage]
        for standing, edges in (("published", kept_edges(tables)), ("validated", tables["stable"])):
            described = nodes if standing == "published" else nodes[[]]
            yield f"{standing}_{file_name(index, stage)}", described, edges[edges["stage"] == stage]
    genes, edges = gene_subnetwork(tables, stages[0])
    yield "changing_genes", centrality[centrality["stage"] == stages[0]].loc[genes], edges
    changing, trends = tables["changing_edges"], tables["edge_trends"]
    for name, edges in (
        ("changing_edges", changing),
        ("early_module", changing[changing["early"].astype(bool)]),
        ("edge_trends", trends[trends["q"] <= ALPHA]),
    ):
        yield name, pd.DataFrame(index=sorted(set(edges[ENDS].to_numpy().ravel()))), edges
