"""The layout that the study's tables share."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from adniflow.signatures.features import SIGNS, Features
from adniflow.tables.results import read_result

KEY = ["contrast", "features"]  # what names a signature
_NAMES = ("first", "second", "genotype")


def read_tables(paths: Mapping[str, str], *names: str) -> dict[str, pd.DataFrame]:
    return {name: read_result(paths[name], text=_NAMES) for name in names}


def labelled(parts: Mapping[Any, pd.DataFrame], names: list[str] = KEY) -> pd.DataFrame:
    """Stack tables, with their keys as the first columns."""
    return pd.concat(parts, names=names).reset_index(names).reset_index(drop=True)


def members_of(members: pd.DataFrame, names: pd.Index, contrast: str, family: str) -> Features:
    """Read a signature back from the `members` table."""
    rows = members[(members["contrast"] == contrast) & (members["features"] == family)]
    first, second = (names.get_indexer(rows[column]) for column in ("first", "second"))
    return Features(first, second if SIGNS[family] else first, SIGNS[family])
