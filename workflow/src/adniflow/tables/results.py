"""Writing the workflow's own tables, and reading them back."""

import re
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

# Names such as "007" or "1e5" must not come back as numbers.
TEXT_COLUMNS = (
    "id", "cohort", "contrast", "feature", "gene", "gene_a", "gene_b", "group", "members",
    "pattern", "protein", "set", "stage", "test", "variant",
)  # fmt: skip

# A spreadsheet would run such a cell as a formula; a leading apostrophe keeps it text.
_FORMULA = re.compile(r"^(?='*[=+\-@\t\r])")
_GUARDED = re.compile(r"^'(?='*[=+\-@\t\r])")


def write_result(table: pd.DataFrame, path: str | Path, *, digits: int = 12) -> None:
    """Write tab-separated UTF-8, without the index."""
    _replace_text(table, _FORMULA, "'").to_csv(
        path, sep="\t", index=False, float_format=f"%.{digits}g", lineterminator="\n"
    )


def read_result(path: str | Path, *, text: Iterable[str] = ()) -> pd.DataFrame:
    """Read what `write_result` wrote. `text` adds to the columns that are never numbers."""
    table = pd.read_csv(
        path,
        sep="\t",
        dtype=dict.fromkeys([*TEXT_COLUMNS, *text], "str"),
        keep_default_na=False,
        na_values=[""],
        low_memory=False,
    )
    return _replace_text(table, _GUARDED, "")


def _replace_text(table: pd.DataFrame, pattern: re.Pattern[str], new: str) -> pd.DataFrame:
    def replace(cell: object) -> object:
        return pattern.sub(new, cell, count=1) if isinstance(cell, str) else cell

    table = table.rename(columns=replace)
    for column in table.select_dtypes(exclude=["number", "bool"]):
        if table[column].notna().any():
            table[column] = table[column].map(replace)
    return table
