"""Simulated networks and gene tables, in the layouts of GIANT, STRING, HuRI and NCBI."""

import gzip
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from adniflow.simulate.design import Design
from adniflow.simulate.genome import NEIGHBOURS, gene_names, make_network

_FAST_GZIP = {"method": "gzip", "compresslevel": 1, "mtime": 0}


def write_resources(design: Design, paths: Mapping[str, str]) -> None:
    genes = gene_names(design)
    entrez = (900_000_001 + np.arange(len(genes))).astype(str)  # beyond every real id
    ensembl, proteins = np.char.add("ENSG00", entrez), np.char.add("9606.ENSP00", entrez)
    info = {
        "#tax_id": 9606,
        "GeneID": entrez,
        "Symbol": genes,
        "dbXrefs": np.char.add("Ensembl:", ensembl),
    }
    names = {"#string_protein_id": proteins, "preferred_name": genes}
    for name, columns in (("gene_ids", info), ("string_info", names)):
        pd.DataFrame(columns).to_csv(paths[name], sep="\t", index=False, compression=_FAST_GZIP)

    probabilities = np.array([f"{i / 10_000:.4f}" for i in range(10_001)])
    for name, ids, scores, header, separator in (
        ("hippocampus", entrez, [probabilities], "", "\t"),
        ("umbilical_cord", entrez, [probabilities] * 2, "", "\t"),
        (
            "string",
            proteins,
            [(100 + np.arange(10_001) * 0.0899).astype(int).astype("U3")],
            "protein1 protein2 combined_score\n",
            " ",
        ),
    ):
        edges = make_network(design, name)
        rank = np.rint(np.asarray(edges.weight) * 10_000).astype(int)
        cells = [(ids, edges.first), (ids, edges.second), *((texts, rank) for texts in scores)]
        _write_columns(paths[name], header, cells, separator)
    edges = make_network(design, "huri")
    strong = np.asarray(edges.weight) > 0.65
    pairs = pd.DataFrame({"a": ensembl[edges.first[strong]], "b": ensembl[edges.second[strong]]})
    pairs.to_csv(paths["huri"], sep="\t", header=False, index=False)

    rng = design.rng("network sets")
    sets = {
        f"SIM_PATHWAY_{i:03}": rng.choice(genes, rng.integers(15, 80), replace=False)
        for i in range(1, 100)
    }
    write_gmt(sets | {"SIM_PATHWAY_AROUND_HUB": genes[1 : NEIGHBOURS + 1]}, paths["gene_sets"])


def write_gmt(sets: Mapping[str, Iterable[str]], path: str) -> None:
    lines = ("\t".join([name, "simulated", *genes]) + "\n" for name, genes in sets.items())
    Path(path).write_text("".join(lines))


def _write_columns(
    path: str, header: str, cells: list[tuple[np.ndarray, np.ndarray]], separator: str
) -> None:
    """Write columns given as (texts of one width, the text of each row): many millions of rows."""
    ends = [separator] * (len(cells) - 1) + ["\n"]
    texts = [
        np.array([f"{text}{end}".encode() for text in column])
        for (column, _), end in zip(cells, ends, strict=True)
    ]
    with gzip.GzipFile(path, "wb", compresslevel=1, mtime=0) as file:
        file.write(header.encode())
        for start in range(0, len(cells[0][1]), 2**20):
            parts = [
                text[rows[start : start + 2**20]]
                for text, (_, rows) in zip(texts, cells, strict=True)
            ]
            file.write(np.rec.fromarrays(parts).tobytes())
