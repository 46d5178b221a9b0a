"""Detection limits and logarithms for concentration panels."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from adniflow.sources.checks import varying_features
from adniflow.tables.cells import listable
from adniflow.tables.errors import listing
from adniflow.tables.read import fold, read_table
from adniflow.tables.results import write_result
from adniflow.tables.tidy import Cohort, Record, write_tidy

MOST_UNDETECTABLE = 0.1


@dataclass
class Analytes:
    """The signature study's tidy tables beyond its cohort."""

    analytes: pd.DataFrame
    detection: pd.DataFrame
    month12: pd.DataFrame

    def write(self, paths: Mapping[str, str]) -> None:
        write_result(self.analytes, paths["analytes"])
        write_result(self.detection, paths["detection"])
        write_tidy(self.month12, paths["month12"])


def read_limits(path: str, analytes: pd.Index) -> pd.Series:
    """Read the least detectable dose of each analyte; one that is not listed has none."""
    table = read_table(path, expect=["analyte", "ldd"])
    names, limits = table.text("analyte").map(fold).map(listable), table.number("ldd")
    table.forbid(names.duplicated(), names.name, "the analyte is repeated", "Keep one row for it")
    table.forbid(limits <= 0, limits.name, "the limit is not above 0", "Give a concentration")
    if not names.isin(analytes.map(fold)).any():
        cure = "Spell them as in the table's header"
        raise table.error("none of its analytes is in the table", cure, names.name)
    return limits.set_axis(names).reindex(analytes.map(fold)).set_axis(analytes)


def floor_and_log(readings: pd.DataFrame, about: pd.DataFrame) -> pd.DataFrame:
    """Raise readings to half their `limit`, and take log10 of the analytes marked `to_log`."""
    floored = np.maximum(readings, about["limit"].fillna(-np.inf).to_numpy() / 2)
    logs = np.log10(floored.where(floored > 0))
    return pd.DataFrame(np.where(about["to_log"], logs, floored), readings.index, readings.columns)


def prepare_analytes(
    cohort: Cohort, month12: pd.DataFrame, about: pd.DataFrame, source: str, record: Record
) -> tuple[Cohort, Analytes]:
    """Drop analytes undetectable in over 10% of samples, and floor and log the rest.

    `about` has a row per analyte: `gene`, `limit`, `to_log`, and whether it ends up `logged`.
    """
    baseline, groups = cohort.features, cohort.people["group"]
    month12 = month12[month12.index.isin(baseline.index)].sort_index()
    every = pd.concat([baseline, month12])
    detectable = every.lt(about["limit"]).sum() <= MOST_UNDETECTABLE * every.count()
    if not detectable.all():
        record.note(f"Undetectable in over 10% of samples: {listing(about.index[~detectable])}.")
    values = floor_and_log(baseline, about).loc[:, detectable]
    cohort = varying_features(Cohort(cohort.people, cohort.covariates, values), source, record)
    for group, size in groups.value_counts().sort_index().items():
        record.count(f"of them in group {group}", size)

    about = about.assign(kept=about.index.isin(cohort.features.columns)).rename_axis("feature")
    counts = {
        "n": baseline.groupby(groups).count().stack(),
        "undetectable": baseline.lt(about["limit"]).groupby(groups).sum().stack(),
    }
    detection = pd.DataFrame(counts).rename_axis(["group", "feature"]).swaplevel().reset_index()
    return cohort, Analytes(
        about[["gene", "logged", "kept"]].reset_index(),
        detection.assign(kept=detection["feature"].map(about["kept"])),
        floor_and_log(month12, about)[cohort.features.columns],
    )
