"""Families of features: single analytes, or differences or sums of their z-scores."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

SIGNS = {"analytes": 0, "differences": -1, "sums": 1}
BLOCK = 1024  # features screened at a time: they stay in the cache, however wide the panel
STABLE_FOLD_CHANGE = (0.8, 1.2)

Values = NDArray[np.float64]
Labels = NDArray[np.bool_]
Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Features:
    """Feature `j` is analyte `first[j]` plus `sign` times analyte `second[j]`."""

    first: Rows
    second: Rows
    sign: int

    @classmethod
    def single(cls, analytes: Any) -> "Features":
        positions = np.array(analytes, dtype=np.intp)
        return cls(positions, positions, 0)

    def __len__(self) -> int:
        return len(self.first)

    def __getitem__(self, which: Any) -> "Features":
        return Features(self.first[which], self.second[which], self.sign)

    @property
    def analytes(self) -> Rows:
        return np.union1d(self.first, self.second)

    def of(self, scaled: Values) -> Values:
        """Return features x people, from analytes x people."""
        return scaled[self.first] + self.sign * scaled[self.second]

    def names(self, analytes: pd.Index) -> pd.Index:
        """A pair is called "A|B"."""
        if not self.sign:
            return analytes[self.first]
        return analytes[self.first].astype(str) + "|" + analytes[self.second].astype(str)


def blocks(analytes: int, sign: int) -> Iterator[Features]:
    """Yield a whole family, pairs in the order (0, 1), (0, 2), ... (1, 2), ..."""
    partners = np.arange(analytes - 1, -1, -1) if sign else np.ones(analytes, np.intp)
    ends, total = np.cumsum(partners), partners.sum()
    for start in range(0, total, BLOCK):
        positions = np.arange(start, min(start + BLOCK, total))
        first = np.searchsorted(ends, positions, side="right")
        yield Features(first, analytes - ends[first] + positions if sign else first, sign)


@dataclass(frozen=True)
class Scaling:
    """What is learnt of each analyte from the training people, without their labels."""

    median: Values
    mean: Values
    sd: Values

    def apply(self, values: Values, sign: int) -> Values:
        """Turn people x analytes into analytes x people, without gaps, and z-scored for pairs."""
        filled = np.where(np.isnan(values), self.median, values)
        return np.ascontiguousarray(((filled - self.mean) / self.sd if sign else filled).T)


@dataclass(frozen=True)
class Panel:
    """People x analytes. With a `baseline`, the values are changes in log10 from it."""

    names: pd.Index
    values: Values
    baseline: Values | None = None

    @classmethod
    def of(cls, table: pd.DataFrame) -> "Panel":
        return cls(table.columns, table.to_numpy(float))

    def take(self, rows: Any) -> "Panel":
        baseline = None if self.baseline is None else self.baseline[rows]
        return Panel(self.names, self.values[rows], baseline)

    def scaling(self) -> Scaling:
        """A change in z-score is the change divided by the standard deviation at baseline."""
        median = _medians(self.values)
        if self.baseline is None:
            spread = np.where(np.isnan(self.values), median, self.values)
            mean = spread.mean(axis=0)
        else:
            spread = np.where(np.isnan(self.baseline), _medians(self.baseline), self.baseline)
            mean = np.zeros_like(median)
        varies = np.ptp(spread, axis=0) > 0
        return Scaling(median, mean, np.where(varies, spread.std(axis=0, ddof=1), 1.0))

    def stable_in(self, chosen: Labels) -> Labels:
        """For each row of `chosen` people, the analytes whose mean change is within 20%."""
        known, weights = ~np.isnan(self.values), chosen.astype(float)
        change = weights @ np.where(known, self.values, 0) / np.maximum(weights @ known, 1)
        least, most = np.log10(STABLE_FOLD_CHANGE)
        return (least <= change) & (change <= most)


@dataclass(frozen=True)
class Sample:
    """People to select on. `excluded` analytes are in no feature."""

    panel: Panel
    is_case: Labels
    excluded: tuple[int, ...] = ()
    # For changes: the analytes that are stable in controls, if those are not the people here.
    stable: Labels | None = None

    def take(self, rows: Any) -> "Sample":
        return Sample(self.panel.take(rows), self.is_case[rows], self.excluded, self.stable)

    def allowed(self, labels: Labels) -> Labels:
        """Return labellings x analytes. The stability rule reads the labels."""
        allowed = np.ones((len(labels), len(self.panel.names)), bool)
        if self.panel.baseline is not None:
            allowed &= self.panel.stable_in(~labels) if self.stable is None else self.stable
        allowed[:, list(self.excluded)] = False
        return allowed

    def scaled(self, sign: int) -> Values:
        return self.panel.scaling().apply(self.panel.values, sign)


def _medians(values: Values) -> Values:
    """By column, ignoring gaps; 0 where there is nothing else. Far quicker than `nanmedian`."""
    ordered, known = np.sort(values, axis=0), (~np.isnan(values)).sum(axis=0)
    middle = np.take_along_axis(ordered, np.array([(known - 1) // 2, known // 2]), axis=0)
    return np.nan_to_num(middle.mean(axis=0))
