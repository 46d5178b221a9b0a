"""The table that describes a cohort's groups."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from scipy import special

from adniflow.stats.design import FEMALE

FEWEST = 3  # a summary of fewer people would all but show their values


def demographics(
    people: pd.DataFrame, groups: pd.Series, order: Sequence[str] | None = None
) -> pd.DataFrame:
    """Describe `people` by `groups`, which shares their index; a gap there leaves a person out.

    Uses whichever of `age`, `sex`, `apoe` (or `apoe4`), `education` and `mmse` there are.
    Returns `characteristic`, a column of text per group, `test` and `p`. A number gets mean (SD)
    and a one-way ANOVA; a share gets count (%) and Pearson's chi-squared test, uncorrected.
    """
    names = list(order) if order is not None else sorted(groups.dropna().unique())
    rows = [["People", *(str((groups == name).sum()) for name in names), None, np.nan]]
    for label, values, is_share in _characteristics(people):
        parts = [values[groups == name].dropna().to_numpy(float) for name in names]
        if any(map(len, parts)):
            p = _compare([part for part in parts if len(part)], is_share)
            test = None if np.isnan(p) else "chi-squared" if is_share else "ANOVA"
            rows.append([label, *(_summary(part, is_share) for part in parts), test, p])
    return pd.DataFrame(rows, columns=["characteristic", *map(str, names), "test", "p"])


def _characteristics(people: pd.DataFrame) -> Iterator[tuple[str, pd.Series, bool]]:
    columns = {str(name).casefold(): values for name, values in people.items()}
    numbers = {name for name, values in columns.items() if pd.api.types.is_numeric_dtype(values)}
    if "age" in numbers:
        yield "Age in years, mean (SD)", columns["age"], False
    if "sex" in columns and len(levels := sorted(columns["sex"].dropna().unique())):
        female = [level for level in levels if str(level).casefold() in FEMALE]
        # A code such as 1 or 2 does not tell which sex it is.
        code = f"{levels[-1]:g}" if "sex" in numbers else levels[-1]
        marked = columns["sex"].isin(female or levels[-1:]).where(columns["sex"].notna())
        yield "Female, n (%)" if female else f"Sex = {code}, n (%)", marked, True
    if name := next((name for name in ("apoe", "apoe4") if name in columns), ""):
        apoe = columns[name]
        if name in numbers and not apoe.max() > 2:
            carrier = apoe > 0
        else:
            carrier = apoe.astype(str).str.contains("4|^(?:yes|true|carrier)$", case=False)
        yield "APOE e4 carriers, n (%)", carrier.where(apoe.notna()), True
    for name, label in (("education", "Education in years"), ("mmse", "MMSE")):
        if name in numbers:
            yield f"{label}, mean (SD)", columns[name], False


def _summary(values: np.ndarray, is_share: bool) -> str | None:
    if len(values) < FEWEST:
        return None
    if is_share:
        return f"{values.sum():.0f} ({values.mean():.0%})"
    return f"{values.mean():.1f} ({values.std(ddof=1):.1f})"


def _compare(parts: list[np.ndarray], is_share: bool) -> float:
    everyone, freedom = np.concatenate(parts), len(parts) - 1
    between = sum(len(part) * (part.mean() - everyone.mean()) ** 2 for part in parts)
    within = sum(len(part) * part.var() for part in parts)
    if not freedom or not np.ptp(everyone) or not (within or is_share):
        return np.nan
    if is_share:
        return float(special.chdtrc(freedom, between / everyone.var()))
    left = len(everyone) - len(parts)
    return float(special.fdtrc(freedom, left, between / freedom / (within / left)))
