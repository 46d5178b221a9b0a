"""Dates as ADNI and spreadsheets write them."""

import pandas as pd

from adniflow.tables.read import Table

_CURE = "Save the dates as YYYY-MM-DD, or use the file as it was downloaded"


def read_dates(table: Table, column: str) -> pd.Series:
    """Read a column of dates. Whether day or month comes first is decided by the whole column."""
    text = table.text(column)
    text = text.mask(text.isin(["-4", "-1"]))
    parts = text.str.extract(r"^(\d{1,2})([/.-])(\d{1,2})\2(\d{4}|\d\d)\b")
    first, second, year = (parts[i].astype(float) for i in (0, 2, 3))
    day_first = (first > 12).any() or ((parts[1] == ".").any() and not (second > 12).any())
    if not day_first and not (second > 12).any():
        problem = "the day or the month could come first"
        table.forbid(first.notna() & (first != second), text.name, problem, _CURE)
    day, month = (first, second) if day_first else (second, first)
    fields = {"year": year.mask(year < 100, year + 2000), "month": month, "day": day}
    dates = pd.to_datetime(pd.DataFrame(fields), errors="coerce")
    serial = text.str.fullmatch(r"\d{5}(\.\d+)?")  # a spreadsheet's count of days
    days = pd.to_timedelta(text.where(serial).astype(float) // 1, unit="D")
    rest = text.where(first.isna() & ~serial).str.replace(r"[T ]\d+:\d.*", "", regex=True)
    dates = dates.fillna(pd.Timestamp("1899-12-30") + days)
    dates = dates.fillna(pd.to_datetime(rest, format="mixed", errors="coerce"))
    table.forbid(text.notna() & ~dates.dt.year.between(1900, 2100), text.name, "not a date", _CURE)
    return dates
