"""Each study's tidy tables from the user's own `table`."""

from dataclasses import replace

import numpy as np
import pandas as pd

from adniflow.sources.checks import complete_stages
from adniflow.sources.detection import Analytes, prepare_analytes, read_limits
from adniflow.sources.own_table import (
    Settings,
    by_id,
    described,
    read_ids,
    read_outcome_cohort,
    read_staged_cohort,
)
from adniflow.tables.cells import listable
from adniflow.tables.read import Table, read_table
from adniflow.tables.tidy import Cohort, Record


def enrichment_cohort(settings: Settings, record: Record) -> Cohort:
    return _finished(read_outcome_cohort(settings, record)[0])


def coexpression_cohort(settings: Settings, genes: set[str], record: Record) -> Cohort:
    """Read every gene of the table, or those among `genes` if there are any."""
    cohort = read_staged_cohort(settings, genes, record)
    return _finished(complete_stages(cohort, settings["table"], record))


def signatures_cohort(settings: Settings, record: Record) -> tuple[Cohort, Analytes]:
    cohort, table = read_outcome_cohort(settings, record)
    cohort.people["group"] = np.where(cohort.people["outcome"], "case", "control")
    names = cohort.features.columns
    about = pd.DataFrame({"gene": names, "limit": np.nan}, index=names)
    about["gene"] = about["gene"].mask(
        names.str.match(r"(?i)apo(lipoprotein)?[ _.-]?e(\b|_)"), "APOE"
    )
    about["to_log"], about["logged"] = settings["log"], True
    if settings["ldd"]:
        about["limit"] = read_limits(settings["ldd"], names)
    _check_logs(table, cohort.features.set_axis(cohort.people["line"]), about)
    month12 = cohort.features[:0]
    if settings["month12"]:
        later = read_table(settings["month12"], expect=[settings["id"]])
        spelt = {listable(column): column for column in later.columns}
        values = later.numbers([spelt.get(name) or later.column(name) for name in names]).set_axis(
            names, axis="columns"
        )
        _check_logs(later, values, about)
        month12 = by_id(values, read_ids(later, settings["id"]))
        if not month12.index.isin(cohort.people.index).any():
            raise later.error(f"none of its ids is in {table.name}", "Spell the ids alike in both")
    return prepare_analytes(_finished(cohort), month12, about, table.name, record)


def _check_logs(table: Table, by_line: pd.DataFrame, about: pd.DataFrame) -> None:
    bad = by_line.loc[:, about["to_log"] & about["limit"].isna()].sort_index() <= 0
    for analyte in bad.columns[bad.any()]:
        cure = "Set `log: false` if the values are logged already, or give limits in `ldd`"
        table.forbid(bad[analyte], analyte, "a value of 0 or less has no logarithm", cure)


def _finished(cohort: Cohort) -> Cohort:
    # Line numbers serve messages only; kept, they would make a reordered file look new.
    people = cohort.people.drop(columns="line").join(described(cohort.covariates))
    return replace(cohort, people=people)
