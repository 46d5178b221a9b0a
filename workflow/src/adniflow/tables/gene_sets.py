"""The tidy form of gene sets: a row per set and member, in the order of the source."""

from collections.abc import Iterable, Mapping

import pandas as pd

GeneSets = dict[str, list[str]]


def sets_to_table(sets: Mapping[str, Iterable[str]]) -> pd.DataFrame:
    rows = [(name, gene) for name, genes in sets.items() for gene in genes]
    return pd.DataFrame(rows, columns=["set", "gene"])


def sets_from_table(table: pd.DataFrame) -> GeneSets:
    sets: GeneSets = {}
    for name, gene in zip(table["set"].tolist(), table["gene"].tolist(), strict=True):
        sets.setdefault(name, []).append(gene)
    return sets
