"""A mouse proteome, renamed to the human proteins that it can be compared with."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import pandas as pd

from adniflow.sources.checks import check_cohort, complete_covariates, varying_features
from adniflow.sources.own_table import (
    Settings,
    by_id,
    feature_columns,
    read_covariates,
    read_ids,
    read_outcome,
)
from adniflow.stats.design import standardise
from adniflow.tables.errors import InputError
from adniflow.tables.read import read_table
from adniflow.tables.tidy import Cohort, Record


def read_mice(settings: Settings, record: Record) -> Cohort:
    """Read `table`, a row per mouse. The proteins are its other columns, or the rows of
    `proteins`, which has a column per mouse. A symbol may then name several features."""
    if not settings["table"]:
        raise InputError("config", "there are no mice to compare", "Set `enrichment.mouse.table`")
    table = read_table(settings["table"], expect=[settings["id"], settings["outcome"]])
    ids, names = read_ids(table, settings["id"]), settings["covariates"]
    people = by_id(read_outcome(table, settings).to_frame("outcome"), ids)
    cohort = Cohort(people, by_id(read_covariates(table, names), ids), people[[]])
    record.count("rows in the table", len(table))
    cohort = cohort.select(people["outcome"].notna())
    record.count("case or control", len(cohort.people))
    if settings["proteins"]:
        features = _protein_rows(settings, cohort.people.index)
        cohort = cohort.select(cohort.people.index.isin(features.index))
        record.count("with a column of proteins", len(cohort.people))
    else:
        taken = [settings["id"], settings["outcome"], *names, *settings["ignore"]]
        features = by_id(table.numbers(feature_columns(table, taken)), ids)
    cohort = replace(cohort, features=features.loc[cohort.people.index])
    cohort = complete_covariates(cohort, table.name, record)
    check_cohort(cohort, [], table.name)
    return varying_features(cohort, settings["proteins"] or table.name, record)


def as_human(
    mice: Cohort,
    orthologs: pd.DataFrame | None,
    panel: Sequence[str],
    renamed: Iterable[tuple[str, str]],
    source: str,
) -> tuple[Cohort, pd.DataFrame]:
    """Keep the proteins of the human `panel`. Returns the mice, and what stands for each protein.

    Several mouse features of one human protein are z-scored and averaged. Without `orthologs`
    the symbols are human already. `renamed` pairs two spellings of a symbol; where the panel
    lacks one, the other is tried.
    """
    features = pd.DataFrame({"mouse": mice.features.columns}).reset_index(names="column")
    if orthologs is None:
        pairs = features.assign(human=features["mouse"])
    else:
        # Exports often put mouse symbols in capitals; those too go through the table.
        known = orthologs.assign(key=orthologs["mouse"].str.casefold())[["key", "human"]]
        pairs = features.assign(key=features["mouse"].str.casefold()).merge(known.drop_duplicates())
    measured = set(panel)
    other = {a: b for pair in renamed for a, b in (pair, pair[::-1]) if a not in measured}
    pairs["human"] = pairs["human"].map(lambda symbol: other.get(symbol, symbol))
    pairs = pairs[pairs["human"].isin(measured)]
    if pairs.empty:
        cure = "Name the proteins by mouse gene symbols, or by human ones with `symbols: human`"
        raise InputError(source, "none of its proteins matches a measured human protein", cure)
    scores = pd.DataFrame(standardise(mice.features.to_numpy(float)).T[pairs["column"]])
    merged = scores.groupby(pairs["human"].to_numpy()).mean().T.set_axis(mice.people.index)
    matches = pairs.groupby("human")["mouse"].agg(mouse_symbols=";".join, features="size")
    return replace(mice, features=merged), matches.reset_index(names="protein")


def _protein_rows(settings: Settings, ids: pd.Index) -> pd.DataFrame:
    table = read_table(settings["proteins"], expect=[settings["symbol"], *ids])
    symbols = table.text(settings["symbol"])
    columns = {name.casefold(): name for name in table.columns} | {c: c for c in table.columns}
    found = {
        mouse: name for mouse in ids if (name := columns.get(mouse, columns.get(mouse.casefold())))
    }
    if not found:
        problem = f"no column is named by an id of {settings['table']}"
        raise table.error(problem, "Give each mouse a column, headed by its id")
    values = table.numbers(list(found.values())).set_axis(list(found), axis="columns")
    return values.set_axis(symbols)[symbols.notna().to_numpy()].T
