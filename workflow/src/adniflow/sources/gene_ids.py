"""Current gene symbols for Entrez ids, Ensembl ids, previous symbols and aliases."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import pandas as pd

from adniflow.tables.read import Table, read_table

_SYMBOL = ("Approved symbol", "Symbol")


@dataclass(frozen=True)
class GeneIds:
    """The current symbol of every name that stands for one gene."""

    symbols: dict[str, str] = field(default_factory=dict)

    def resolve(self, names: Iterable[str]) -> list[str]:
        """Return the current symbols. A name that is not known stays as it is."""
        return [self.symbols.get(_unversioned(name), name) for name in names]


def read_gene_ids(path: str | None = None) -> GeneIds:
    """Read NCBI's gene_info or either of HGNC's tables. Without a path, no name changes."""
    if not path:
        return GeneIds()
    table = read_table(path, expect=[*_SYMBOL, "GeneID", "Status"])
    if table.find("#tax_id"):
        table = table.select(table.text("#tax_id") == "9606")
    if table.find("Status"):
        table = table.select(table.text("Status").str.casefold() == "approved")
    current = table.text(*_SYMBOL)
    symbols: dict[str, str] = {}
    for columns in (  # from weakest to strongest, so that the later overwrite
        ("Synonyms", "Alias symbols", "alias_symbol"),
        ("Previous symbols", "prev_symbol"),
        ("dbXrefs", "Ensembl gene ID", "ensembl_gene_id", "Ensembl ID(supplied by Ensembl)"),
        ("GeneID", "entrez_id", "NCBI Gene ID", "NCBI Gene ID(supplied by NCBI)"),
    ):
        symbols |= _unambiguous(table, columns, current)
    return GeneIds(symbols | {symbol: symbol for symbol in current.dropna()})


def _unambiguous(table: Table, columns: tuple[str, ...], current: pd.Series) -> dict[str, str]:
    if not table.find(*columns):
        return {}
    names = table.text(*columns).str.split(r"\||, ").explode().str.removeprefix("Ensembl:")
    pairs = pd.DataFrame({"name": names, "symbol": current.reindex(names.index)}).dropna()
    pairs = pairs[pairs["name"] != "-"].drop_duplicates().drop_duplicates("name", keep=False)
    return dict(zip(pairs["name"].tolist(), pairs["symbol"].tolist(), strict=True))


def _unversioned(name: str) -> str:
    return name.split(".")[0] if name.startswith("ENSG") else name
