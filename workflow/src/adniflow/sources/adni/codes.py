"""Ids, codes and visits, which all of ADNI's tables write alike."""

from collections.abc import Mapping

import pandas as pd

from adniflow.tables.dates import read_dates
from adniflow.tables.read import Table

# Codes with a fixed meaning. Others, such as v06, depend on when the person enrolled.
_FIXED_VISITS = {
    "v01": "sc", "v02": "scmri", "v03": "bl", "v04": "m03", "v05": "m06",
    "4_sc": "sc", "4_bl": "bl",
}  # fmt: skip
_RID = r"^(?:\d{3}_[sS]_)?0*(\d+)(?:[.,]0+)?$"
AS_DOWNLOADED = "Use the file as it was downloaded"


def rids_of(ids: pd.Series) -> pd.Series:
    """Turn RIDs or PTIDs into RIDs, as text. Anything else becomes a gap."""
    return ids.astype("str").str.normalize("NFKC").str.extract(_RID)[0]


def read_rids(table: Table, *names: str) -> pd.Series:
    ids = table.text(*(names or ("RID", "PTID")))
    rids = rids_of(ids)
    table.forbid(ids.notna() & rids.isna(), ids.name, "not a RID", AS_DOWNLOADED)
    return rids


def clinical_text(table: Table, *names: str) -> pd.Series:
    """Return an optional column in lower case, with ADNI's -4 and -1 as gaps."""
    if not (column := table.find(*names)):
        return pd.Series(index=table.lines, dtype="str")
    text = (
        table.text(column)
        .str.normalize("NFKC")
        .str.casefold()
        .str.replace(r"(?<=\d)[.,]0+$", "", regex=True)
    )
    return text.mask(text.str.fullmatch("[-\u2212][14]"))


def clinical_number(table: Table, *names: str) -> pd.Series:
    """Return an optional column of numbers that cannot be negative."""
    if not (column := table.find(*names)):
        return pd.Series(index=table.lines, dtype=float)
    return table.number(column).where(lambda values: values >= 0)


def clinical_date(table: Table, *names: str) -> pd.Series:
    if not (column := table.find(*names)):
        return pd.Series(index=table.lines, dtype="datetime64[us]")
    return read_dates(table, column)


def decoded(table: Table, column: str, meanings: Mapping[str, str]) -> pd.Series:
    """Translate an optional column. `meanings` gives each value its codes, joined by "|"."""
    text = clinical_text(table, column).str.replace(r".* to ", "", regex=True)
    values = text.map({code: to for to, codes in meanings.items() for code in codes.split("|")})
    table.forbid(text.notna() & values.isna(), column, "an unknown code", AS_DOWNLOADED)
    return values.astype("str")


def read_visit_codes(table: Table) -> pd.DataFrame:
    """Return each row's `rid`, the phase's own `code`, and the `visit` where the row tells it."""
    code = clinical_text(table, "VISCODE", "Visit_Code", "Visit")
    for column in filter(None, map(table.find, ("VISCODE", "Visit_Code", "VISCODE2"))):
        odd = clinical_text(table, column).str.contains("[^a-z0-9_]")
        table.forbid(odd, column, "not a visit code", AS_DOWNLOADED)
    visit = clinical_text(table, "VISCODE2").fillna(fixed_visits(code))
    return pd.DataFrame({"rid": read_rids(table), "code": code, "visit": visit})


def fixed_visits(codes: pd.Series) -> pd.Series:
    plain = codes.replace(_FIXED_VISITS)
    return plain.where(plain.str.fullmatch(r"f|sc|scmri|bl|m\d+"))


def translated(rows: pd.DataFrame, known: pd.DataFrame) -> pd.Series:
    """Fill in `visit` from the rows of `known` with the same `rid` and `code`."""
    known = known[["rid", "code", "visit"]].dropna().drop_duplicates(["rid", "code"])
    found = rows[["rid", "code"]].merge(known, how="left")["visit"]
    return rows["visit"].fillna(found.set_axis(rows.index))


def months_of(visits: pd.Series) -> pd.Series:
    """Return months from baseline; screening counts as 0."""
    return (
        visits.str.extract(r"^m(\d+)$")[0].astype(float).mask(visits.isin(["sc", "scmri", "bl"]), 0)
    )
