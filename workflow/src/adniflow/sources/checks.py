"""Exclusions and checks that every cohort goes through, whatever its source."""

from dataclasses import replace

import numpy as np
import pandas as pd

from adniflow.stats.design import design_matrix
from adniflow.tables.errors import InputError, listing
from adniflow.tables.tidy import Cohort, Record

SMALLEST_GROUP = 4


def complete_covariates(cohort: Cohort, source: str, record: Record) -> Cohort:
    """Drop people who lack a covariate, and check that the rest can be modelled."""
    covariates = cohort.covariates
    for name in covariates.columns[covariates.isna().all()]:
        raise _covariate_error(source, name, "it is empty for everyone analysed")
    if len(covariates.columns):
        cohort = cohort.select(covariates.notna().all(axis="columns"))
        record.count("with every covariate", len(cohort.people))
    check_groups(cohort.people, source)
    check_covariates(cohort.covariates, source)
    return cohort


def check_groups(people: pd.DataFrame, source: str) -> None:
    """Require enough cases and controls, where the outcome is binary."""
    if "outcome" in people and people["outcome"].isin([0, 1]).all():
        cases, controls = ((people["outcome"] == value).sum() for value in (1, 0))
        if min(cases, controls) < SMALLEST_GROUP:
            problem = f"{cases} cases and {controls} controls are left to analyse"
            raise InputError(source, problem, f"Each class needs at least {SMALLEST_GROUP} people")


def check_covariates(covariates: pd.DataFrame, source: str) -> None:
    """Require that each covariate varies, and says something that the earlier ones do not."""
    for count, name in enumerate(covariates.columns, 1):
        if covariates[name].nunique() < 2:
            raise _covariate_error(source, name, "the covariate is constant")
        design = design_matrix(covariates.iloc[:, :count])
        if design.shape[1] + 2 >= len(design):
            raise _covariate_error(source, name, "the covariates have as many terms as people")
        if np.linalg.matrix_rank(design, rtol=1e-9) < design.shape[1]:
            earlier = listing(covariates.columns[: count - 1])
            raise _covariate_error(source, name, f"the covariate follows from {earlier}")


def varying_features(cohort: Cohort, source: str, record: Record) -> Cohort:
    """Drop features that are constant or all but empty."""
    features = cohort.features
    useful = (features.max() > features.min()) & (features.count() >= 2 * SMALLEST_GROUP)
    if not useful.any():
        raise InputError(source, "every feature is constant or empty", "Check the export")
    if not useful.all():
        record.note(f"Left out as constant or all but empty: {listing(useful.index[~useful])}.")
    return replace(cohort, features=features.loc[:, useful])


def complete_stages(cohort: Cohort, stages: list[str], source: str, record: Record) -> Cohort:
    """Keep people with every gene measured, and require each stage to have a covariance."""
    cohort = varying_features(complete_covariates(cohort, source, record), source, record)
    cohort = cohort.select(cohort.features.notna().all(axis="columns"))
    record.count("with every gene measured", len(cohort.people))
    for stage in map(str, stages):
        values = cohort.features[cohort.people["stage"] == stage]
        if len(values) < SMALLEST_GROUP:
            problem = f"stage '{stage}' has {len(values)} people with complete values"
            cure = f"Each needs {SMALLEST_GROUP}: merge stages, or `ignore` genes with many gaps"
            raise InputError(source, problem, cure)
        for gene in values.columns[values.max() == values.min()]:
            problem = f"it is constant within stage '{stage}'"
            raise InputError(source, problem, "List it under `ignore`", place=f"column '{gene}'")
    check_covariates(cohort.covariates, source)
    return cohort


def _covariate_error(source: str, name: str, problem: str) -> InputError:
    cure = "Move it from `covariates` to `ignore`"
    return InputError(source, problem, cure, place=f"column '{name}'")
