"""The cohorts of a run, and tables that hold them all."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from adniflow.rare_variants.null import NullModel
from adniflow.stats.demographics import demographics
from adniflow.stats.design import design_matrix
from adniflow.tables.results import read_result
from adniflow.tables.tidy import read_tidy


@dataclass(frozen=True)
class Sample:
    """One cohort's people, in the order of its genotypes, and where its other files are."""

    name: str
    people: pd.DataFrame
    covariates: pd.DataFrame
    paths: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def outcome(self) -> NDArray[np.float64]:
        """NaN for those who are propagated but not tested."""
        return self.people["outcome"].to_numpy(float)

    @cached_property
    def tested(self) -> NDArray[np.bool_]:
        return ~np.isnan(self.outcome)

    @cached_property
    def null(self) -> NullModel:
        return self.null_with([])

    def null_with(self, factors: Sequence[str]) -> NullModel:
        """Fit the tested people on the covariates, and on those `factors` that they have."""
        more = self.people.filter(factors).astype(object).fillna("unknown").astype(str)
        covariates = pd.concat([self.covariates, more], axis="columns")[self.tested]
        return NullModel.fit(self.outcome[self.tested], design_matrix(covariates))

    @property
    def groups(self) -> pd.Series:
        """Cases and controls. Of a continuous outcome, those above the mean stand as cases."""
        outcome = self.people["outcome"].dropna()
        return (outcome > outcome.mean()).map({False: "controls", True: "cases"})

    def describe(self) -> pd.DataFrame:
        return demographics(self.people[self.tested], self.groups, ["controls", "cases"])

    def shuffled(self, rng: np.random.Generator) -> "Sample":
        """Hand the tested people's genotypes round. Outcome and covariates stay together."""
        order = np.arange(len(self.people))
        order[self.tested] = rng.permutation(order[self.tested])
        return replace(self, people=self.people.iloc[order], covariates=self.covariates.iloc[order])

    def rows_of(self, table: pd.DataFrame) -> pd.DataFrame:
        """Return this cohort's part of a table."""
        return table[table["cohort"] == self.name].drop(columns="cohort")


def title(cohort: str) -> str:
    return "Own cohort" if cohort == "custom" else cohort.upper()


def read_samples(names: Sequence[str], files: Mapping[str, Sequence[str]]) -> Iterator[Sample]:
    """Read each cohort. An entry of `files` that is a list with a path per cohort is shared out."""
    lists = {key: paths for key, paths in files.items() if not isinstance(paths, str)}
    for i, name in enumerate(names):
        own = {key: paths[i] for key, paths in lists.items() if len(paths) == len(names)}
        yield Sample(name, read_tidy(own["people"]), read_tidy(own["covariates"]), own)


def read_tables(files: Mapping[str, str | Sequence[str]]) -> dict[str, pd.DataFrame]:
    """Read the entries of `files` that are single result tables."""
    single = {name: path for name, path in files.items() if isinstance(path, str)}
    text = {"egos": ["lead"], "sets": ["lead"], "proximity": ["lead"], "controls": ["network"]}
    return {name: read_result(path, text=text.get(name, [])) for name, path in single.items()}


def stack(tables: Mapping[str, pd.DataFrame], label: str = "cohort") -> pd.DataFrame:
    """Join tables, with their keys in a new first column."""
    return join(table.assign(**{label: key})[[label, *table]] for key, table in tables.items())


def join(tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Join tables. An empty one leaves the types of the columns alone."""
    parts = list(tables)
    return pd.concat([part for part in parts if len(part)] or parts[:1], ignore_index=True)
