"""The plasma RBM panel: the long raw file, the wide QC file, or both."""

import re

import pandas as pd

from adniflow.settings.config import ROOT
from adniflow.settings.export import Export
from adniflow.sources.adni.codes import clinical_number, clinical_text
from adniflow.sources.adni.panel import Panel, by_sample, sample_keys
from adniflow.tables.cells import to_number
from adniflow.tables.errors import listing
from adniflow.tables.read import read_table
from adniflow.tables.tidy import Record

CUT_AT = 40  # characters of an analyte's name that the QC file's header keeps
_UNIT = re.compile(r"(.*?)\s*\(([^()]*)\)")
_LARGEST_LOG = 7


def read_plasma(export: Export, visits: pd.DataFrame, record: Record) -> Panel:
    """Take each analyte from the raw file, which has detection limits, or else the QC file."""
    raw, clean = export.find("plasma_raw"), export.find("plasma_qc")
    panels = [_read_raw(raw, visits, record)] if raw else []
    if clean:
        known = {_key(name) for panel in panels for name in panel.values}
        panels.append(_read_qc(clean, visits, known, record))
    values = pd.concat([panel.values for panel in panels], axis="columns").sort_index()
    analytes = pd.concat([panel.analytes for panel in panels])
    analytes["gene"] = analytes.index.map(_stem).map(analyte_genes().rename(_stem))
    return Panel(panels[0].source, values, analytes)


def analyte_genes() -> pd.Series:
    return pd.read_csv(ROOT / "resources/plasma_analytes.csv", index_col="analyte")["gene"]


def split_unit(header: str) -> tuple[str, str] | None:
    """Return the name and the unit, which is in the last pair of brackets."""
    match = _UNIT.fullmatch(header)
    return (match[1], match[2]) if match else None


def _read_qc(location: str, visits: pd.DataFrame, known: set[str], record: Record) -> Panel:
    table = read_table(location, expect=["RID", "Visit_Code"])
    names = {column: parts[0] for column in table.columns if (parts := split_unit(column))}
    if not names:
        raise table.error("no column is an analyte with its unit", "Use the file as downloaded")
    names = {column: name for column, name in names.items() if _key(name) not in known}
    values = by_sample(table.numbers(list(names)), table, visits).rename(columns=names)
    panel = Panel.of_logs(location, values, pd.Series(dtype="str"))
    panel.analytes["logged"] = ~(values.max() > _LARGEST_LOG)
    if measured := values.notna().any().sum():
        plain = panel.analytes.index[~panel.analytes["logged"]]
        record.note(
            f"Substitute: {measured} plasma analytes come from the QC file, which is imputed and "
            "logged already, so they are neither floored nor logged again."
            + (
                f" By their size, these are not on a log scale: {listing(plain)}."
                if len(plain)
                else ""
            )
        )
    return panel


def _read_raw(location: str, visits: pd.DataFrame, record: Record) -> Panel:
    table = read_table(location, expect=["RID", "analyte", "Visit_Code"])
    name, reading = table.text("analyte"), table.text("avalue", "analval")
    limit = clinical_number(table, "LDD")

    def number(cell: str) -> float:
        try:
            return to_number(cell.lstrip("> "), table.decimal)
        except ValueError:  # such as QNS: there was no reading
            return float("nan")

    value = reading.map(number, na_action="ignore").astype(float)
    low = reading.str.startswith("<") | (clinical_text(table, "read_low") == "1")
    value = value.mask(low & value.isna() & limit.notna(), 0)
    keys = sample_keys(table, visits)
    values = value.groupby([keys["rid"], keys["visit"], name]).mean().unstack()
    values = values.reindex(columns=name.dropna().unique())
    to_log = clinical_number(table, "logtrans").groupby(name).max() != 0
    record.note(
        "The raw plasma file's layout is inferred: `avalue` is taken as the reading, `LDD` as its "
        "detection limit, and `logtrans` = 0 as marking an analyte that is not logged."
    )
    analytes = pd.DataFrame(
        {"logged": to_log, "limit": limit.groupby(name).median(), "to_log": to_log}
    )
    return Panel(location, values.rename_axis(columns=None), analytes.loc[values.columns])


def _key(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name[:CUT_AT].casefold())


def _stem(name: str) -> str:
    return _key(name.split("(")[0])
