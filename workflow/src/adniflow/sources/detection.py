"""Detection limits and logarithms for concentration panels."""

import numpy as np
import pandas as pd

from adniflow.tables.errors import listing
from adniflow.tables.read import fold, read_table
from adniflow.tables.tidy import Record

MOST_UNDETECTABLE = 0.1


def read_limits(path: str, analytes: pd.Index) -> pd.Series:
    """Read the least detectable dose of each analyte; one that is not listed has none."""
    table = read_table(path, expect=["analyte", "ldd"])
    names, limits = table.text("analyte").map(fold), table.number("ldd")
    table.forbid(names.duplicated(), names.name, "the analyte is repeated", "Keep one row for it")
    table.forbid(limits <= 0, limits.name, "the limit is not above 0", "Give a concentration")
    if not names.isin(analytes.map(fold)).any():
        cure = "Spell them as in the table's header"
        raise table.error("none of its analytes is in the table", cure, names.name)
    return limits.set_axis(names).reindex(analytes.map(fold)).set_axis(analytes)


def apply_limits(
    values: pd.DataFrame, limits: pd.Series, groups: pd.Series, record: Record
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Drop analytes undetectable in over 10% of samples, and floor the rest at half the limit.

    Also returns the undetectable readings by analyte and group.
    """
    low = values.lt(limits)
    kept = low.sum() <= MOST_UNDETECTABLE * values.count()
    if not kept.all():
        record.note(f"Undetectable in over 10% of samples: {listing(kept.index[~kept])}.")
    counts = pd.DataFrame(
        {
            "n": values.groupby(groups).count().stack(),
            "undetectable": low.groupby(groups).sum().stack(),
        }
    )
    detection = counts.rename_axis(["group", "feature"]).reset_index()
    detection["kept"] = detection["feature"].map(kept)
    floored = np.maximum(values, limits.fillna(-np.inf).to_numpy() / 2)
    return floored.loc[:, kept], detection[["feature", "group", "n", "undetectable", "kept"]]
