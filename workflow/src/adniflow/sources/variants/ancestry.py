"""Who is of European ancestry, and two principal components."""

import numpy as np
import pandas as pd
from scipy import sparse

from adniflow.sources.own_table import read_ids
from adniflow.tables.genetics import UNKNOWN
from adniflow.tables.read import read_table

COMPONENTS = ["pc1", "pc2"]
EUROPEAN = 0.8
FEWEST_COMMON = 50


def read_ancestry(path: str, id_column: str) -> pd.DataFrame:
    """Read by id whether each person is `european`, with pc1 and pc2."""
    table = read_table(path, expect=["european", *COMPONENTS])
    ids = read_ids(table, table.column(id_column, "RID", "PTID", "IID", "id"))
    share = table.number("european", "EUR")
    table.forbid(
        (share < 0) | (share > 1), share.name, "not a probability", "Give values from 0 to 1"
    )
    columns = {"european": share > EUROPEAN} | {name: table.number(name) for name in COMPONENTS}
    return pd.DataFrame(columns).set_axis(pd.Index(ids))


def principal_components(common: sparse.csc_array) -> np.ndarray:
    """Return two components of standardised genotypes (people x variants)."""
    values = common.toarray().astype(float)
    called = values != UNKNOWN
    frequency = (values * called).sum(axis=0) / np.maximum(2 * called.sum(axis=0), 1)
    spread = np.sqrt(2 * frequency * (1 - frequency))
    scaled = (values - 2 * frequency) * called / np.where(spread > 0, spread, 1)
    vectors = np.linalg.eigh(scaled @ scaled.T)[1][:, :-3:-1]
    signs = np.sign(vectors[np.abs(vectors).argmax(axis=0), [0, 1]])
    return (vectors * signs).round(8)  # rounding keeps the tidy table byte-stable
