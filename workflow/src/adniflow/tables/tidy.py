"""Tidy tables: all that a study knows of its input. docs/architecture.md lists the columns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from adniflow.tables.results import read_result, write_result


@dataclass
class Record:
    """How a cohort came about: the count after each step, and what was assumed on the way."""

    steps: list[tuple[str, int]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def count(self, step: str, n: int) -> None:
        self.steps.append((step, int(n)))

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def write(self, paths: Mapping[str, str]) -> None:
        write_result(pd.DataFrame(self.steps, columns=["step", "n"]), paths["steps"])
        write_result(pd.DataFrame({"note": self.notes}), paths["notes"])


@dataclass
class Cohort:
    """Three tables with one index: the people's ids, sorted.

    They are kept apart so that a covariate and a protein may both be called APOE.
    """

    people: pd.DataFrame
    covariates: pd.DataFrame
    features: pd.DataFrame

    def select(self, keep: "pd.Series | np.ndarray") -> "Cohort":
        """Return the people for whom `keep` is true."""
        return Cohort(self.people.loc[keep], self.covariates.loc[keep], self.features.loc[keep])

    def write(self, paths: Mapping[str, str]) -> None:
        for name in ("people", "covariates", "features"):
            write_tidy(getattr(self, name), paths[name])

    @classmethod
    def read(cls, paths: Mapping[str, str]) -> "Cohort":
        """Read from a mapping with the three paths, such as `snakemake.input`."""
        features = read_tidy(paths["features"]).astype(float)
        return cls(read_tidy(paths["people"]), read_tidy(paths["covariates"]), features)


def write_tidy(table: pd.DataFrame, path: str | Path) -> None:
    """Write a table indexed by person. Equal content gives equal bytes."""
    ids = pd.DataFrame({"id": table.index}, index=table.index)
    write_result(pd.concat([ids, table], axis="columns"), path, digits=15)


def read_tidy(path: str | Path) -> pd.DataFrame:
    return read_result(path).set_index("id")
