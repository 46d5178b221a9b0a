"""The groups that are compared. A contrast is named `<controls>_vs_<cases>[_<variant>]`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from adniflow.signatures.features import Labels, Panel, Rows, Sample
from adniflow.signatures.splits import size_matched, stratified_folds
from adniflow.stats.draws import generator
from adniflow.tables.errors import InputError, listing
from adniflow.tables.results import read_result
from adniflow.tables.tidy import Cohort, read_tidy

SMALLEST_CLASS = 4
WITHOUT_APOE = "_without_apoe"
_UNEQUAL = 1.25  # classes closer in size than this are not matched


@dataclass(frozen=True)
class Contrast:
    """Some of the study's people (`rows`), with their classes and analytes."""

    name: str
    rows: Rows
    sample: Sample

    @property
    def is_case(self) -> Labels:
        return self.sample.is_case

    @property
    def usable(self) -> bool:
        return min(self.is_case.sum(), (~self.is_case).sum()) >= SMALLEST_CLASS

    @property
    def of_changes(self) -> bool:
        return self.sample.panel.baseline is not None

    def where(self, keep: "Labels | pd.Series", variant: str = "") -> "Contrast":
        keep = np.asarray(keep, bool)
        name = f"{self.name}_{variant}" if variant else self.name
        return Contrast(name, self.rows[keep], self.sample.take(keep))

    def folds(self, seed: int) -> Rows:
        """Every analysis of the same people gets the same folds."""
        return stratified_folds(self.is_case, generator(seed, "signature folds"))


@dataclass
class Study:
    """The tidy tables, and the contrasts that they allow."""

    cohort: Cohort
    month12: pd.DataFrame
    analytes: pd.DataFrame
    seed: int

    @classmethod
    def read(cls, paths: Mapping[str, str], seed: int) -> "Study":
        analytes = read_result(paths["analytes"]).set_index("feature")
        return cls(Cohort.read(paths), read_tidy(paths["month12"]), analytes, seed)

    @cached_property
    def people(self) -> pd.DataFrame:
        """With any covariate of sex or genotype: for matching, its coding does not matter."""
        people, named = self.cohort.people, self.cohort.covariates.rename(columns=str.casefold)
        more = named.loc[:, ~named.columns.duplicated()].filter(["sex", "apoe", "apoe4"])
        return people.join(more.drop(columns=people.columns, errors="ignore"))

    @property
    def names(self) -> pd.Index:
        return self.cohort.features.columns

    @property
    def cases(self) -> str:
        """The group that the main contrast compares with the controls."""
        return "case" if (self.people["group"] == "case").any() else "progressor"

    @cached_property
    def apoe(self) -> tuple[int, ...]:
        """The positions of the APOE protein."""
        return tuple(np.flatnonzero(self.analytes["gene"].reindex(self.names) == "APOE").tolist())

    @cached_property
    def main(self) -> Contrast:
        contrast = self.compare("control", self.cases)
        if not contrast.usable:
            problem = f"{contrast.name} has under {SMALLEST_CLASS} people in a class"
            raise InputError("signatures", problem, "Check the diagnoses and their cutoff date")
        return contrast

    @cached_property
    def primary(self) -> list[Contrast]:
        """The paper's four questions; of a user's table, those that apply."""
        others = [
            self.compare("control", "ad"),
            self.compare("mci_other", "progressor"),
            self.changes("control", self.cases),
        ]
        return [self.main, *(contrast for contrast in others if contrast.usable)]

    @cached_property
    def contrasts(self) -> list[Contrast]:
        """Every set of people on whom a signature is selected."""
        mci = self.compare("mci_other", "progressor")
        genotype = self.people.get("apoe", pd.Series("", self.people.index)).astype(str)
        e3e3 = (genotype.str.replace(r"\D", "", regex=True) == "33").to_numpy()[self.main.rows]
        variants = [
            *([self.matched(self.main)] if self.is_unequal(self.main) else []),
            *([] if e3e3.all() else [self.main.where(e3e3, "e3e3")]),
            mci.where(~self._flag("reverted")[mci.rows], "no_reverters"),
            self.changes("mci_other", "progressor"),
        ]
        return [*self.primary, *(contrast for contrast in variants if contrast.usable)]

    def with_and_without_apoe(self, contrast: Contrast) -> list[Contrast]:
        sample = replace(contrast.sample, excluded=self.apoe)
        without = Contrast(contrast.name + WITHOUT_APOE, contrast.rows, sample)
        return [contrast, without] if self.apoe else [contrast]

    def compare(self, controls: str, cases: str, panel: Panel | None = None) -> Contrast:
        """Two groups, at baseline unless another `panel` of everyone is given."""
        groups = self.people["group"]
        everyone = Sample(panel or self._baseline, (groups == cases).to_numpy())
        contrast = Contrast(f"{controls}_vs_{cases}", np.arange(len(groups)), everyone)
        return contrast.where(groups.isin([controls, cases]))

    def changes(self, controls: str, cases: str) -> Contrast:
        """Two groups by their change in log10 over 12 months."""
        before, after = (self._logs(panel.values) for panel in (self._baseline, self._later))
        panel = Panel(self.names, after - before, before)
        contrast = self.compare(controls, cases, panel)
        contrast = contrast.where(self._followed[contrast.rows], "change")
        if controls == "control":
            return contrast
        healthy = self._followed & (self.people["group"] == "control").to_numpy()
        stable = panel.stable_in(healthy[None])[0]
        return replace(contrast, sample=replace(contrast.sample, stable=stable))

    def at_month12(self, contrast: Contrast) -> Contrast:
        """The same people a year on, less progressors who had converted by then."""
        later = replace(contrast, sample=Sample(self._later.take(contrast.rows), contrast.is_case))
        return later.where(self._followed[contrast.rows])

    def matched(self, contrast: Contrast, draw: int = 0) -> Contrast:
        rng = generator(self.seed, "signature matching", draw)
        keep = size_matched(self.people.iloc[contrast.rows], contrast.is_case, rng)
        return contrast.where(keep, f"matched_{draw + 1}" if draw else "matched")

    def to_save(self, name: str | None) -> Contrast:
        """The contrast of that name, or the main one. Changes need two visits, so are out."""
        single = [people for people in self.contrasts if not people.of_changes]
        choices = {x.name: x for people in single for x in self.with_and_without_apoe(people)}
        if name and name not in choices:
            cure = f"Choose among {listing(choices, len(choices))}"
            raise InputError(
                "config", f"no contrast '{name}'", cure, place="signatures.saved_contrast"
            )
        return choices[name] if name else self.main

    def is_unequal(self, contrast: Contrast) -> bool:
        few, many = sorted(np.bincount(contrast.is_case, minlength=2))
        return bool(many >= _UNEQUAL * few)

    @cached_property
    def _baseline(self) -> Panel:
        return Panel.of(self.cohort.features)

    @cached_property
    def _later(self) -> Panel:
        return Panel.of(self.month12.reindex(index=self.people.index, columns=self.names))

    @cached_property
    def _followed(self) -> Labels:
        converted = self._flag("converted_by_m12") & (self.people["group"] == "progressor")
        return ~np.isnan(self._later.values).all(axis=1) & ~converted.to_numpy()

    def _flag(self, name: str) -> Labels:
        flags = self.people.get(name, pd.Series(False, self.people.index))
        return flags.isin([True, 1, "True"]).to_numpy()

    def _logs(self, values: np.ndarray) -> np.ndarray:
        logged = self.analytes["logged"].reindex(self.names).to_numpy(bool)
        return np.where(logged, values, np.log10(np.where(values > 0, values, np.nan)))
