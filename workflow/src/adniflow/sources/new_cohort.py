"""A table of new people, to be scored with a saved signature."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from adniflow.sources.detection import read_limits
from adniflow.sources.own_table import Settings, by_id, read_ids, read_outcome
from adniflow.tables.errors import InputError, listing
from adniflow.tables.read import Table, fold, read_table

_MOST_SHIFT = 10  # standard deviations: further than any cohort lies from another on one assay


def check_settings(settings: Settings) -> None:
    for key in ("table", "model"):
        if not settings[key]:
            cure = "Set both `table` and `model`"
            raise InputError("config", "it is not set", cure, place=f"signatures.score.{key}")


def read_new_cohort(
    settings: Settings, analytes: Mapping[str, Mapping[str, float]]
) -> tuple[pd.DataFrame, pd.Series]:
    """Return the `analytes` (name: `log10`, `mean`, `sd`) on the model's scale, and the outcome.

    The outcome is empty unless `settings` name its column.
    """
    table = read_table(settings["table"], expect=[settings["id"], *analytes])
    ids, columns = read_ids(table, settings["id"]), _columns(table, list(analytes))
    values = table.numbers(columns).set_axis(list(analytes), axis="columns")
    if settings["ldd"] and settings["log"] and analytes:
        limits = read_limits(settings["ldd"], pd.Index(columns))
        values = np.maximum(values, limits.fillna(-np.inf).to_numpy() / 2)
    for (name, scale), column in zip(analytes.items(), columns, strict=True):
        if values[name].isna().all():
            raise table.error("it is empty", "The signature needs this analyte", column)
        if scale["log10"] and settings["log"]:
            cure = "Set `score.log: false` if the values are logged already, or give `score.ldd`"
            table.forbid(values[name] <= 0, column, "a value of 0 or less has no logarithm", cure)
            values[name] = np.log10(values[name])
        shift = abs(values[name].median() - scale["mean"]) / scale["sd"]
        if shift > _MOST_SHIFT and not settings["rescale"]:
            problem = f"its median is over {_MOST_SHIFT} standard deviations from the model's mean"
            cure = "Check its unit and `score.log`; for another assay set `score.rescale: true`"
            raise table.error(problem, cure, column)
    outcome = pd.Series(np.nan, table.lines)
    if settings["outcome"]:
        outcome = read_outcome(table, settings)
    return by_id(values, ids), by_id(outcome.to_frame(), ids).iloc[:, 0]


def _columns(table: Table, names: list[str]) -> list[str]:
    """Find each analyte's column, whose header may end in a unit in brackets."""
    bare = [fold(re.sub(r"\([^()]*\)\s*$", "", column)) for column in table.columns]

    def with_unit(name: str) -> str | None:
        return table.columns[bare.index(fold(name))] if bare.count(fold(name)) == 1 else None

    found = {name: table.find(name) or with_unit(name) for name in names}
    if absent := [name for name, column in found.items() if not column]:
        problem = f"no column for the signature's {listing(absent)}"
        raise InputError(table.name, problem, "Add or rename it", place="header")
    return [str(column) for column in found.values()]
