"""What the text of one cell means."""

import math
import re
from collections.abc import Sequence

MISSING = frozenset({"", ".", "na", "n/a", "#n/a", "nan", "null"})

_GROUPED = {
    ".": re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?"),
    ",": re.compile(r"[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?"),
}
_SPACES_AND_MINUS = str.maketrans({"\u2212": "-", "\xa0": None, "\u202f": None})


def listable(name: str) -> str:
    """Results join names with ";", so one inside a name, as in a protein group, becomes ","."""
    return name.replace(";", ",")


def decimal_mark(rows: Sequence[str], joint: str, separator: str) -> str:
    """Tell "." from "," by the numbers that can be read only one way; "?" if there are none."""
    if not any("," in row for row in rows):
        return "."

    def seen(mark: str, other: str) -> bool:
        mark, other = re.escape(mark), re.escape(other)
        number = rf"(?![1-9]\d{{0,2}}{mark}\d{{3}} *(?:{joint}|$))[\d{other}]*{mark}\d+"
        cell = re.compile(rf"(?:^|{joint}) *[-+\u2212]?{number}(?:[eE][-+]?\d+)? *(?:{joint}|$)")
        return any(cell.search(row) for row in rows)

    if seen(".", ","):
        return "."
    if seen(",", "."):
        return ","
    if not any(re.search(rf"(?:^|{joint}) *[-+]?\d+,\d", row) for row in rows):
        return "."
    return "," if separator == ";" else "?"


def to_number(cell: str, decimal: str) -> float:
    """Read a number. A ValueError carries the problem and the cure."""
    cell = cell.strip().translate(_SPACES_AND_MINUS)
    if cell.casefold() in MISSING:
        return math.nan
    if decimal == "?" and "," in cell:
        raise ValueError(
            "its comma could mark decimals or thousands",
            "Save the numbers with a decimal point and no thousands separator",
        )
    if decimal in _GROUPED and _GROUPED[decimal].fullmatch(cell):
        cell = cell.replace("," if decimal == "." else ".", "")
    try:
        value = float(cell.replace(",", ".") if decimal == "," else cell)
    except ValueError:
        value = math.inf
    if math.isinf(value):
        raise ValueError(
            "text among numbers",
            "Correct or empty the cell; a column that is not a measurement goes under `ignore`",
        )
    return value
