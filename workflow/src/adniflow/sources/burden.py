"""A table of variant counts by person and gene."""

import numpy as np
import pandas as pd
from scipy import sparse

from adniflow.sources.own_table import (
    feature_columns,
    read_ids,
)
from adniflow.tables.genetics import Genotypes
from adniflow.tables.read import read_table


def read_burden(path: str, id_column: str) -> tuple[pd.Index, Genotypes]:
    """Read a table of ids and a count per gene. An empty cell counts as no variant."""
    table = read_table(path, expect=[id_column])
    ids = read_ids(table, table.find(id_column) or table.columns[0])
    genes = sorted(feature_columns(table, [ids.name]))
    columns, counts = [], []
    for line, row in zip(table.lines, table.number_rows(genes), strict=True):
        carried = np.flatnonzero(np.nan_to_num(row))
        for at in carried[(row[carried] < 0) | (row[carried] % 1 != 0)]:
            raise table.error("not a count", "Give whole numbers from 0 up", genes[at], line)
        columns.append(carried)
        counts.append(row[carried].astype(np.int32))
    starts = np.cumsum([0, *map(len, columns)])
    shape = (len(ids), len(genes))
    copies = sparse.csr_array((np.concatenate(counts), np.concatenate(columns), starts), shape)
    variants = pd.DataFrame(
        {"column": range(len(genes)), "variant": None, "gene": genes, "main": True, "lof": False}
    )
    return pd.Index(ids), Genotypes(copies.tocsc(), variants)
