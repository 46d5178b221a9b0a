"""Each study's tidy tables from the user's own `table`."""

from dataclasses import replace

import numpy as np
import pandas as pd

from adniflow.sources.checks import complete_stages, varying_features
from adniflow.sources.detection import apply_limits, read_limits
from adniflow.sources.own_table import Settings, read_outcome_cohort, read_staged_cohort
from adniflow.tables.tidy import Cohort, Record


def enrichment_cohort(settings: Settings, record: Record) -> Cohort:
    return _without_lines(read_outcome_cohort(settings, record)[0])


def coexpression_cohort(settings: Settings, record: Record) -> Cohort:
    cohort = read_staged_cohort(settings, record)
    return _without_lines(complete_stages(cohort, settings["stages"], settings["table"], record))


def signatures_cohort(settings: Settings, record: Record) -> tuple[Cohort, pd.DataFrame]:
    """Return floored and logged analytes, and the count of undetectable readings."""
    cohort, table = read_outcome_cohort(settings, record)
    people = cohort.people.assign(group=np.where(cohort.people["outcome"], "case", "control"))
    analytes = cohort.features.columns
    limits = pd.Series(np.nan, index=analytes)
    if settings["ldd"]:
        limits = read_limits(settings["ldd"], analytes)
    values, detection = apply_limits(cohort.features, limits, people["group"], record)
    if settings["log"]:
        for analyte in values.columns[(values <= 0).any()]:
            bad = (values[analyte] <= 0).set_axis(people["line"]).sort_index()
            cure = "Set `log: false` if the values are logged already, or give limits in `ldd`"
            table.forbid(bad, analyte, "a value of 0 or less has no logarithm", cure)
        values = np.log10(values)
    cohort = varying_features(Cohort(people, cohort.covariates, values), table.name, record)
    return _without_lines(cohort), detection


def _without_lines(cohort: Cohort) -> Cohort:
    # Line numbers serve messages only; kept, they would make a reordered file look new.
    return replace(cohort, people=cohort.people.drop(columns="line"))
