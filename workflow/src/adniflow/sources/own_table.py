"""A user's own table: one row per person."""

import unicodedata
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from adniflow.sources.checks import complete_covariates, varying_features
from adniflow.tables.cells import listable, to_number
from adniflow.tables.errors import listing
from adniflow.tables.read import Table, read_table, unnamed
from adniflow.tables.tidy import Cohort, Record

Settings = Mapping[str, Any]


def read_outcome_cohort(settings: Settings, record: Record) -> tuple[Cohort, Table]:
    """Read cases (`outcome` 1) and controls (0), with their covariates and features."""
    table = read_table(settings["table"], expect=[settings["id"], settings["outcome"]])
    people = read_outcome(table, settings).to_frame("outcome")
    cohort = _assemble(table, people, settings, settings["outcome"], record)
    cohort = cohort.select(cohort.people["outcome"].notna())
    record.count("case or control", len(cohort.people))
    cohort = complete_covariates(cohort, table.name, record)
    return varying_features(cohort, table.name, record), table


def read_staged_cohort(settings: Settings, genes: set[str], record: Record) -> Cohort:
    """Read people in ordered stages, with their covariates and features."""
    table = read_table(settings["table"], expect=[settings["id"], settings["stage"]])
    labels = table.text(settings["stage"])
    keys = labels.map(_label_key, na_action="ignore")
    stages = {_label_key(stage): str(stage) for stage in settings["stages"]}
    if absent := [stage for key, stage in stages.items() if key not in set(keys)]:
        problem = f"nobody is in stage {listing(absent)}{_labels_found(labels)}"
        raise table.error(problem, "List the column's labels under `stages`", labels.name)
    people = keys.map(stages).to_frame("stage")
    cohort = _assemble(table, people, settings, settings["stage"], record)
    if genes:
        cohort.features = cohort.features.loc[:, cohort.features.columns.isin(genes)]
    if cohort.features.shape[1] < 2:
        problem = "fewer than two of its columns are genes to analyse"
        raise table.error(problem, "Add genes, named as in `pathways` if that is set")
    cohort = cohort.select(cohort.people["stage"].notna())
    record.count("in one of the stages", len(cohort.people))
    return cohort


def read_ids(table: Table, column: str) -> pd.Series:
    """Return the ids, which must be present and distinct."""
    ids = table.text(column)
    table.forbid(ids.isna(), ids.name, "the id is empty", "Fill it in, or delete the row")
    totals = ids.str.casefold().isin(["total", "totals", "sum"])
    table.forbid(totals, ids.name, "a row of totals is not a person", "Delete the row")
    repeated = ids.duplicated()
    if repeated.any():
        first = (ids == ids[repeated].iloc[0]).idxmax()
        problem = f"duplicate id, the same as on line {first}"
        table.forbid(repeated, ids.name, problem, "Keep one row per person")
    return ids


def read_outcome(table: Table, settings: Settings, *, continuous: bool = False) -> pd.Series:
    """Return 1 for cases, 0 for controls and a gap for anyone else.

    Without a `case` label the column must hold 0 and 1, or any numbers if `continuous`.
    """
    labels = table.text(settings["outcome"])
    keys = labels.map(_label_key, na_action="ignore")
    found = set(keys.dropna())
    if len(found) < 2:
        problem = f"only one class{_labels_found(labels)}"
        raise table.error(problem, "Include both cases and controls", labels.name)
    if settings["case"] is None and found != {"0", "1"}:
        if continuous and len(found) > 2 and _mostly_numbers(labels, table):
            return table.number(labels.name)
        problem = f"it is not said which label marks a case{_labels_found(labels)}"
        raise table.error(problem, "Set `case`", labels.name)
    case = "1" if settings["case"] is None else _label_key(settings["case"])
    controls = found - {case} if settings["control"] is None else {_label_key(settings["control"])}
    for key, wanted in (("case", {case}), ("control", controls)):
        if not wanted <= found:
            problem = f"nobody has the {key} label '{settings[key]}'{_labels_found(labels)}"
            raise table.error(problem, f"Correct `{key}`", labels.name)
    if len(controls) > 1 or case in controls:
        problem = f"it is not clear which label marks a control{_labels_found(labels)}"
        raise table.error(problem, "Set `control`", labels.name)
    return keys.map({case: 1.0, controls.pop(): 0.0}).astype(float)


def read_covariates(table: Table, names: list[str]) -> pd.DataFrame:
    """Return covariates under the config's names: numbers, or text for a factor."""
    covariates = pd.DataFrame(index=table.lines)
    for name in names:
        text = table.text(name)
        if _mostly_numbers(text, table):
            covariates[name] = table.number(name)
        else:  # "Male" and "male" are one level, under its first spelling in sorted order
            covariates[name] = text.groupby(text.str.casefold()).transform("min")
    return covariates


def described(covariates: pd.DataFrame) -> pd.DataFrame:
    """Return the covariates that are named, and written, like ADNI's descriptive columns."""
    named = covariates.rename(columns=str.casefold).loc[
        :, lambda table: ~table.columns.duplicated()
    ]
    numbers = named.select_dtypes("number").filter(["age", "education", "mmse"])
    text = named.select_dtypes(exclude="number").filter(["sex", "apoe"])
    if "sex" in text:
        text["sex"] = text["sex"].str.upper().map({"F": "F", "FEMALE": "F", "M": "M", "MALE": "M"})
    if "apoe" in text:
        alleles = text["apoe"].str.extract(r"^\D?([234])\D{0,2}([234])$")
        text["apoe"] = alleles[0] + "/" + alleles[1]
    return numbers.join(text.dropna(axis="columns", how="all"))


def by_id(frame: pd.DataFrame, ids: pd.Series) -> pd.DataFrame:
    """Index by id, sorted, so that no result depends on the order of the rows."""
    return frame.set_axis(pd.Index(ids, name="id")).sort_index()


def feature_columns(table: Table, taken: list[str]) -> list[str]:
    """Return the columns not named in `taken`. One without a header holds row numbers, if any."""
    named = {table.column(name) for name in taken}
    columns = [name for i, name in enumerate(table.columns) if name not in named | {unnamed(i)}]
    if not columns:
        raise table.error("no column is left as a feature", "Add a column for each measurement")
    return columns


def _assemble(
    table: Table, people: pd.DataFrame, settings: Settings, label: str, record: Record
) -> Cohort:
    ids = read_ids(table, settings["id"])
    names = settings["covariates"] or []
    covariates = read_covariates(table, names)
    columns = feature_columns(table, [settings["id"], label, *names, *settings["ignore"]])
    if "id" in columns:
        raise table.error("a feature may not be called 'id'", "List it under `ignore`", "id")
    record.count("rows in the table", len(table))
    people = people.assign(line=table.lines)
    features = table.numbers(columns).rename(columns=listable)
    return Cohort(by_id(people, ids), by_id(covariates, ids), by_id(features, ids))


def _mostly_numbers(text: pd.Series, table: Table) -> bool:
    def is_number(cell: str) -> bool:
        try:
            to_number(cell, "," if table.decimal == "?" else table.decimal)
        except ValueError:
            return False
        return True

    return bool(text.isna().all() or np.mean([is_number(cell) for cell in text.dropna()]) > 0.5)


def _label_key(label: object) -> str:
    """Make "AD" equal "ad", "1.0" equal 1, and "yes" equal what YAML makes of it."""
    key = unicodedata.normalize("NFKC", str(label)).strip().casefold()
    try:
        return f"{float(key.replace(',', '.')):.15g}"
    except ValueError:
        return {"yes": "true", "no": "false"}.get(key, key)


def _labels_found(labels: pd.Series) -> str:
    # Labels that hardly repeat may be ids, which a message must not show.
    distinct = sorted(labels.dropna().unique())
    return f" (it has {listing(distinct)})" if 0 < 2 * len(distinct) <= len(labels) else ""
