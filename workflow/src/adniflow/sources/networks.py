"""Gene networks from edge lists, streamed: GIANT's run to several gigabytes."""

import csv
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from adniflow.settings.files import string_info
from adniflow.sources.gene_ids import GeneIds
from adniflow.tables.errors import InputError
from adniflow.tables.files import decode, open_bytes
from adniflow.tables.genetics import EdgeList
from adniflow.tables.read import HEAD_ROWS, find_separator, read_table

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
_HEADER_WORD = re.compile(
    r"#?\s*(gene|protein|node|symbol|interactor|source|target|from|to|[abuv]$)[\s_.]*(id)?[\s_.]*[ab12]?",
    re.IGNORECASE,
)
_SHAPE = "Give two gene ids on each line, and optionally a weight"


def read_network(path: str, ids: GeneIds | None = None) -> EdgeList:
    """Read two gene ids per line and an optional weight; of several weights, the last.

    STRING's proteins are named from the info file beside it, and genes by `ids`.
    """
    position: dict[str, int] = {}
    ends: tuple[list[np.ndarray], list[np.ndarray]] = ([], [])
    weights = []
    for chunk in _chunks(path):
        for side, found in enumerate(ends):
            codes, genes = pd.factorize(chunk.iloc[:, side])
            known = [position.setdefault(name.strip(), len(position)) for name in genes]
            found.append(np.array(known, dtype=np.int32)[codes])
        if chunk.shape[1] > 2:
            weights.append(chunk.iloc[:, 2].to_numpy(np.float32))
    one, other = map(np.concatenate, ends)
    weight = np.concatenate(weights) if weights else None
    names = list(position)
    if info := string_info(str(path)):
        table = read_table(info, expect=["preferred_name"])
        proteins = dict(
            zip(table.text(table.columns[0]), table.text("preferred_name"), strict=True)
        )
        names = [proteins.get(name, name) for name in names]
    return EdgeList.from_pairs(np.array((ids or GeneIds()).resolve(names)), one, other, weight)


def _chunks(path: str) -> Iterator[pd.DataFrame]:
    layout = network_layout(path)
    with open_bytes(path) as stream:
        try:
            for chunk in pd.read_csv(stream, chunksize=2**21, **layout):
                chunk = chunk.dropna(how="all")
                bad = chunk.isna().any(axis="columns")
                if chunk.shape[1] > 2:
                    weight = pd.to_numeric(chunk.iloc[:, 2], errors="coerce")
                    bad |= ~weight.between(0, np.inf, inclusive="left")
                if bad.any():
                    place = f"line {bad.idxmax() + layout['skiprows'] + 1}"
                    problem = "a gene is missing, or the weight is not a number from 0 up"
                    raise InputError(path, problem, _SHAPE, place=place)
                yield chunk
        except (pd.errors.ParserError, UnicodeDecodeError) as error:
            raise InputError(path, f"it is not an edge list ({error})", _SHAPE) from None


def network_layout(path: str) -> dict[str, Any]:
    """Work out from the first lines how pandas should read the rest."""
    with open_bytes(path) as stream:
        head = decode(stream.read(2**16))
    text = head.unicode_markup or ""
    separator = find_separator(text, "\t;, ")
    lines = text.splitlines()[:HEAD_ROWS]
    rows = [[cell.strip() for cell in row] for row in csv.reader(lines, delimiter=separator)]
    widths = [sum(map(bool, row)) for row in rows]
    width = max(filter(None, widths), key=widths.count, default=0)
    edges = [i for i, row in enumerate(rows) if widths[i] == width > 1 and _is_edge(row[:width])]
    if not edges:
        raise InputError(path, "it holds no edge", _SHAPE)
    commas = width > 2 and any("," in rows[i][width - 1] for i in edges)
    return {
        "sep": separator,
        "decimal": "," if commas else ".",
        "encoding": head.original_encoding,
        "skiprows": edges[0],
        "names": range(len(rows[edges[0]])),
        "usecols": sorted({0, 1, width - 1}),
        "dtype": {0: object, 1: object},
        "skip_blank_lines": False,
        "skipinitialspace": True,
        "keep_default_na": False,
        "na_values": [""],
    }


def _is_edge(row: list[str]) -> bool:
    if len(row) > 2:
        return bool(_NUMBER.fullmatch(row[-1]))
    return not row[0].startswith("#") and not all(map(_HEADER_WORD.fullmatch, row))
