"""The form in which every protein panel is read."""

from dataclasses import dataclass

import pandas as pd

from adniflow.sources.adni.codes import read_visit_codes, translated
from adniflow.tables.read import Table


@dataclass
class Panel:
    """`values` by (rid, visit), and `analytes`: gene, logged, limit and whether `to_log`."""

    source: str
    values: pd.DataFrame
    analytes: pd.DataFrame

    @classmethod
    def of_logs(cls, source: str, values: pd.DataFrame, genes: pd.Series) -> "Panel":
        columns = {"gene": genes, "logged": True, "limit": float("nan"), "to_log": False}
        return cls(source, values, pd.DataFrame(columns, index=values.columns))


def by_sample(values: pd.DataFrame, table: Table, visits: pd.DataFrame) -> pd.DataFrame:
    """Index a table's rows by person and visit, and average replicates."""
    rows = sample_keys(table, visits)
    return values.groupby([rows["rid"], rows["visit"]]).mean()


def sample_keys(table: Table, visits: pd.DataFrame) -> pd.DataFrame:
    """Return each row's `rid` and `visit`. A table without visits is taken to be of baselines."""
    rows = read_visit_codes(table)
    unlabelled = rows["code"].isna().all() and rows["visit"].isna().all()
    return rows.assign(visit="bl" if unlabelled else translated(rows, visits))


def at_visit(values: pd.DataFrame, visit: str) -> pd.DataFrame:
    return values[values.index.get_level_values("visit") == visit].droplevel("visit")


def centred_mean(values: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    """Average the columns of each group so that a missing one does not shift the mean."""
    means = values.mean()
    return (values - means).T.groupby(groups).mean().T + means.groupby(groups).mean()
