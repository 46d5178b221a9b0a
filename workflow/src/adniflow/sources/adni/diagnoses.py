"""Every diagnosis of every enrolled person, in order."""

import pandas as pd

from adniflow.sources.adni.codes import (
    clinical_date,
    clinical_number,
    clinical_text,
    decoded,
    months_of,
    read_visit_codes,
    translated,
)
from adniflow.tables.read import Table

DAYS_PER_MONTH = 365.25 / 12
OTHER_DEMENTIA = "other dementia"
_STATES = {"CN": "1|cn|nl", "MCI": "2|mci", "AD": "3|ad|dem|dementia"}
_CHANGES = {"CN": "1|7|9", "MCI": "2|4|8", "AD": "3|5|6"}


def read_diagnoses(table: Table, codes: pd.DataFrame | None, enrolled: set[str]) -> pd.DataFrame:
    """Read DXSUM of any vintage, or ADNIMERGE. A person's first row is their baseline."""
    rows = read_visit_codes(table)
    rows["visit"] = rows["visit"] if codes is None else translated(rows, codes)
    rows["month"], rows["date"] = (
        months_of(rows["visit"]),
        clinical_date(table, "EXAMDATE", "VISDATE"),
    )
    diagnosis = decoded(table, "DIAGNOSIS", _STATES)
    for column, meanings in (("DXCURREN", _STATES), ("DXCHANGE", _CHANGES), ("DX", _STATES)):
        diagnosis = diagnosis.fillna(decoded(table, column, meanings))
    other = _says(table, "DXDDUE", "2|.*other.*") | _says(table, "DXOTHDEM", "1|yes")
    rows["diagnosis"] = diagnosis.mask(other & (diagnosis == "AD"), OTHER_DEMENTIA)
    if table.find("DX_bl"):  # ADNIMERGE leaves some baselines empty, but has their entry group
        entry = decoded(table, "DX_bl", {"CN": "cn|smc", "MCI": "emci|lmci|mci", "AD": "ad"})
        rows["diagnosis"] = rows["diagnosis"].fillna(entry.where(rows["visit"] == "bl"))
        rows["month"] = rows["month"].fillna(clinical_number(table, "Month"))
    rows = rows[rows["rid"].notna() & rows["diagnosis"].notna() & (rows["visit"] != "f")]

    screening = rows["visit"].isin(["sc", "scmri"])
    enrolled = enrolled | set(rows.loc[~screening, "rid"])
    has_baseline = rows["rid"].isin(rows.loc[rows["visit"] == "bl", "rid"])
    rows = rows[rows["rid"].isin(enrolled) & ~(screening & has_baseline)]
    return _in_order(rows, table)


def _says(table: Table, column: str, pattern: str) -> pd.Series:
    return clinical_text(table, column).str.fullmatch(pattern)


def _in_order(rows: pd.DataFrame, table: Table) -> pd.DataFrame:
    """Date a visit by its month, or the reverse, where it lacks one of the two."""
    elapsed = pd.to_timedelta(rows["month"] * DAYS_PER_MONTH, unit="D").dt.round("D")
    dated = rows.assign(start=rows["date"] - elapsed).sort_values("month")
    start = dated.groupby("rid")["start"].transform("first")
    rows = rows.assign(date=rows["date"].fillna(start + elapsed))
    if rows["date"].isna().any():
        rows["date"] = rows["date"].fillna(clinical_date(table, "USERDATE"))
    rows["month"] = rows["month"].fillna(((rows["date"] - start).dt.days / DAYS_PER_MONTH).round())
    rows["later"] = rows["month"] != 0
    order = ["rid", "later", "date", "month", "diagnosis"]
    return rows.sort_values(order).drop(columns="later").drop_duplicates().reset_index(drop=True)
