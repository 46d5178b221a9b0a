"""Exclusions and checks that every cohort goes through, whatever its source."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from adniflow.stats.design import design_matrix
from adniflow.tables.errors import InputError, listing
from adniflow.tables.tidy import Cohort, Record

SMALLEST_GROUP = 4
DESCRIPTIVE = ["sex", "age", "education", "apoe", "mmse"]


def chosen_covariates(
    people: pd.DataFrame, settings: Mapping[str, Any], papers: list[str], source: str
) -> pd.DataFrame:
    """Return the paper's covariates, or those that the config names instead."""
    names = papers if settings["covariates"] is None else settings["covariates"]
    offered = [name for name in dict.fromkeys([*papers, *DESCRIPTIVE, "apoe4"]) if name in people]
    if unknown := [name for name in names if name not in offered]:
        cure = f"Choose `covariates` from {listing(offered, 10)}"
        raise InputError(source, f"there is no covariate {listing(unknown)}", cure)
    return people[names]


def complete_covariates(cohort: Cohort, source: str, record: Record) -> Cohort:
    """Drop people who lack a covariate."""
    covariates = cohort.covariates
    for name in covariates.columns[covariates.isna().all() & bool(len(covariates))]:
        raise _covariate_error(source, name, "it is empty for everyone analysed")
    if len(covariates.columns):
        cohort = cohort.select(covariates.notna().all(axis="columns"))
        record.count("with every covariate", len(cohort.people))
    if cohort.people.empty:
        raise InputError(source, "nobody is left to analyse", "Check the labels and `covariates`")
    return cohort


def check_cohort(cohort: Cohort, stages: list[str], source: str) -> None:
    """Require that the study's models can be fitted to these people."""
    if "outcome" in cohort.people:
        cohort = cohort.select(cohort.people["outcome"].notna())
    _check_groups(cohort.people, source)
    if "stage" in cohort.people:
        _check_stages(cohort, stages, source)
    _check_covariates(cohort.covariates, source)


def _check_groups(people: pd.DataFrame, source: str) -> None:
    """Require enough cases and controls, where the outcome is binary."""
    if "group" in people and "outcome" not in people:
        people = people.assign(outcome=people["group"].map({"control": 0, "progressor": 1})).dropna(
            subset="outcome"
        )
    if "outcome" in people and people["outcome"].isin([0, 1]).all():
        cases, controls = ((people["outcome"] == value).sum() for value in (1, 0))
        if min(cases, controls) < SMALLEST_GROUP:
            problem = f"{cases} cases and {controls} controls are left to analyse"
            raise InputError(source, problem, f"Each class needs at least {SMALLEST_GROUP} people")


def _check_covariates(covariates: pd.DataFrame, source: str) -> None:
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
    useful = (features.max() > features.min()) & (
        features.count() >= min(2 * SMALLEST_GROUP, len(features) / 2)
    )
    if not useful.any():
        raise InputError(source, "every feature is constant or empty", "Check the export")
    if not useful.all():
        record.note(f"Left out as constant or all but empty: {listing(useful.index[~useful])}.")
    return replace(cohort, features=features.loc[:, useful])


def complete_stages(cohort: Cohort, source: str, record: Record) -> Cohort:
    """Keep people with every gene measured."""
    cohort = varying_features(complete_covariates(cohort, source, record), source, record)
    cohort = cohort.select(cohort.features.notna().all(axis="columns"))
    record.count("with every gene measured", len(cohort.people))
    return cohort


def _check_stages(cohort: Cohort, stages: list[str], source: str) -> None:
    """Require each stage to have a covariance."""
    for stage in map(str, stages):
        values = cohort.features[cohort.people["stage"] == stage]
        if len(values) < SMALLEST_GROUP:
            problem = f"stage '{stage}' has {len(values)} people with complete values"
            cure = f"Each needs {SMALLEST_GROUP}: merge stages, or `ignore` genes with many gaps"
            raise InputError(source, problem, cure)
        for gene in values.columns[values.max() == values.min()]:
            problem = f"it is constant within stage '{stage}'"
            raise InputError(source, problem, "List it under `ignore`", place=f"column '{gene}'")


def _covariate_error(source: str, name: str, problem: str) -> InputError:
    cure = "Take it out of `covariates` (in a table of your own, list it under `ignore`)"
    return InputError(source, problem, cure, place=f"column '{name}'")
