"""People and their rare variants from the user's own tables."""

import numpy as np
import pandas as pd
from scipy import sparse

from adniflow.sources.checks import complete_covariates
from adniflow.sources.own_table import (
    Settings,
    by_id,
    feature_columns,
    read_covariates,
    read_ids,
    read_outcome,
)
from adniflow.tables.errors import InputError
from adniflow.tables.genetics import Genotypes
from adniflow.tables.read import read_table
from adniflow.tables.tidy import Cohort, Record


def read_own_people(settings: Settings, record: Record) -> Cohort:
    """Read everyone's outcome and covariates. Other columns are not used."""
    table = read_table(settings["table"], expect=[settings["id"], settings["outcome"]])
    ids = read_ids(table, settings["id"])
    people = by_id(read_outcome(table, settings, continuous=True).to_frame("outcome"), ids)
    covariates = by_id(read_covariates(table, settings["covariates"] or []), ids)
    record.count("rows in the table", len(table))
    return Cohort(people, covariates, people[[]])


def read_burden(path: str, id_column: str) -> tuple[pd.Index, Genotypes]:
    """Read a table of ids and a count per gene. An empty cell counts as no variant."""
    table = read_table(path, expect=[id_column])
    ids = read_ids(table, table.find(id_column) or table.columns[0])
    genes = sorted(feature_columns(table, [ids.name]))
    columns, counts = [], []
    for line, row in zip(table.lines, table.number_rows(genes), strict=True):
        carried = np.flatnonzero(np.nan_to_num(row))
        for at in carried[(row[carried] < 0) | (row[carried] % 1 != 0)]:
            raise table.error("not a count", "Give whole numbers from 0 up", genes[at], line)
        columns.append(carried)
        counts.append(row[carried].astype(np.int32))
    starts = np.cumsum([0, *map(len, columns)])
    shape = (len(ids), len(genes))
    copies = sparse.csr_array((np.concatenate(counts), np.concatenate(columns), starts), shape)
    variants = pd.DataFrame(
        {"column": range(len(genes)), "variant": None, "gene": genes, "main": True, "lof": False}
    )
    return pd.Index(ids), Genotypes(copies.tocsc(), variants)


def join_genotypes(
    cohort: Cohort, samples: pd.Index, genotypes: Genotypes, files: tuple[str, str], record: Record
) -> tuple[Cohort, Genotypes]:
    """Put everyone with genotypes in order of id. Only those who are tested keep an outcome.

    `files` names where the people and the genotypes came from.
    """
    known = cohort.select(cohort.people.index.isin(samples))
    record.count("with genotypes", len(known.people))
    if known.people.empty:
        problem = f"none of its ids is in {files[0]}"
        raise InputError(files[1], problem, "Spell the ids alike in both", place="ids")
    labelled = known.select(known.people["outcome"].notna())
    record.count("with an outcome", len(labelled.people))
    tested = complete_covariates(labelled, files[0], record).people
    ids = samples.sort_values().rename("id")
    people = known.people.reindex(ids).assign(outcome=tested["outcome"])
    copies = genotypes.copies.tocsr()[samples.get_indexer(ids)].tocsc()
    joined = Cohort(people, known.covariates.reindex(ids), people[[]])
    return joined, Genotypes(copies, genotypes.variants)
