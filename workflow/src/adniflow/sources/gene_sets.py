"""Gene sets from GMT files, or from tables with a row per set and gene."""

from collections.abc import Iterable

from adniflow.tables.cells import listable
from adniflow.tables.errors import InputError
from adniflow.tables.gene_sets import GeneSets, sets_from_table
from adniflow.tables.read import fold, read_records, read_table

_SET, _GENE = ("set", "pathway", "term"), ("gene", "symbol")


def read_gene_sets(paths: Iterable[str]) -> GeneSets:
    """Read files in order. Of sets with one name, the first is kept."""
    sets: GeneSets = {}
    for path in paths:
        for name, genes in _read_sets(str(path)):
            sets.setdefault(name, list(dict.fromkeys(map(listable, genes))))
    return sets


def _read_sets(path: str) -> Iterable[tuple[str, list[str]]]:
    _, records = read_records(path, ragged=True)
    rows = [[cell.strip() for cell in cells] for _, cells in records]
    if any({*_SET} & (words := set(map(fold, row))) and {*_GENE} & words for row in rows[:5]):
        table = read_table(path, expect=[*_SET, *_GENE])
        pairs = table.text(*_SET).to_frame("set").assign(gene=table.text(*_GENE))
        return sets_from_table(pairs.dropna()).items()
    sets = [(row[0], list(filter(None, row[2:]))) for row in rows if row[0] and any(row[2:])]
    if not sets:
        cure = "Give a GMT file, or a table with the columns set and gene"
        raise InputError(path, "it holds no gene set", cure)
    return sets
