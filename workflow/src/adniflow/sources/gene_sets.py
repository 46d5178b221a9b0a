"""Gene sets from GMT files."""

from collections.abc import Iterable

from adniflow.tables.errors import InputError
from adniflow.tables.files import read_text
from adniflow.tables.gene_sets import GeneSets


def read_gene_sets(paths: Iterable[str]) -> GeneSets:
    """Read files in order. Of sets with one name, the first is kept."""
    sets: GeneSets = {}
    for path in paths:
        for name, genes in _read_gmt(path):
            sets.setdefault(name, list(dict.fromkeys(genes)))
    return sets


def _read_gmt(path: str) -> list[tuple[str, list[str]]]:
    rows = [
        [cell.strip().strip('"') for cell in line.split("\t")]
        for line in read_text(path).splitlines()
    ]
    sets = [(row[0], list(filter(None, row[2:]))) for row in rows if row[0] and any(row[2:])]
    if not sets:
        cure = "Give a GMT file: on each line a name, a description and genes, separated by tabs"
        raise InputError(path, "it holds no gene set", cure)
    return sets
