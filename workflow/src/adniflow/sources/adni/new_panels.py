"""SomaScan, TMT and NULISA, each as log10 values."""

import re

import numpy as np
import pandas as pd

from adniflow.settings.export import Export
from adniflow.sources.adni.codes import clinical_text, read_rids
from adniflow.sources.adni.panel import Panel, by_sample, sample_keys
from adniflow.tables.read import Table, read_table
from adniflow.tables.tidy import Record

_APTAMER = re.compile(r"X\d+[._-]\d+", re.IGNORECASE)
_TMT_PROTEIN = re.compile(
    r"(.*)[_|]([OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d([A-Z][A-Z\d]{2}\d){1,2})([.-]\d+)?"
)
_SYMBOL = r"[A-Z][A-Z0-9]+(orf\d+|-[A-Z][A-Z0-9]*)?"


def read_somascan(export: Export, visits: pd.DataFrame) -> Panel:
    table = read_table(export.find("somascan") or "", expect=["RID", "VISCODE2"])
    key = read_table(export.find("somascan_key") or "", expect=["Analytes", "EntrezGeneSymbol"])
    values = _logs(table, [column for column in table.columns if _APTAMER.fullmatch(column)])
    symbols = key.text("EntrezGeneSymbol").groupby(key.text("Analytes").str.upper()).first()
    genes = symbols.reindex(values.columns.str.upper()).set_axis(values.columns)
    genes = genes.where(genes.str.fullmatch(_SYMBOL))  # an aptamer of several genes has none
    names = (genes + " (" + genes.index + ")").fillna(genes.index.to_series())
    values = by_sample(values, table, visits).rename(columns=names)
    return Panel.of_logs(table.name, values, genes.rename(names))


def read_tmt(export: Export, visits: pd.DataFrame, record: Record) -> Panel:
    table = read_table(export.find("tmt") or "", expect=["RID", "ProteomicID"])
    genes = pd.Series(
        {c: m[1] for c in table.columns if (m := _TMT_PROTEIN.fullmatch(c.upper()))}, dtype="str"
    )
    values = _logs(table, list(genes.index))
    batch = table.text("ProteomicID").str.split(".").str[0]
    pooled = values.where(read_rids(table).isna(), axis="index").groupby(batch).transform("mean")
    values -= pooled.fillna(values.groupby(batch).transform("median"))
    record.note("TMT values are relative to their batch's pooled standard, or else its median.")
    genes = genes.where(genes.str.fullmatch(_SYMBOL))
    return Panel.of_logs(table.name, by_sample(values, table, visits), genes)


def read_nulisa(export: Export, fluid: str, visits: pd.DataFrame, record: Record) -> Panel:
    table = read_table(export.find("nulisa") or "", expect=["RID", "NPQ"])
    passed = clinical_text(table, "SampleQC") == "passed"
    table = table.select(passed & (clinical_text(table, "SampleMatrixType") == fluid))
    if not len(table):
        raise table.error(f"no {fluid} sample passed quality control", "Choose another `panel`")
    record.note("NULISA's NPQ is taken to be log2.")
    keys, logs = sample_keys(table, visits), table.number("NPQ") * np.log10(2)
    values = logs.groupby([keys["rid"], keys["visit"], table.text("Target")]).mean().unstack()
    targets = values.columns.to_series()
    genes = targets.where(targets.str.fullmatch(_SYMBOL))
    return Panel.of_logs(table.name, values.rename_axis(columns=None), genes)


def _logs(table: Table, columns: list[str]) -> pd.DataFrame:
    if not columns:
        raise table.error("no column is a protein", "Use the file as it was downloaded")
    values = table.numbers(columns)
    return np.log10(values.where(values > 0))
