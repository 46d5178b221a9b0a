"""Mouse-human orthologs, from either of MGI's reports or a table of one's own."""

import pandas as pd

from adniflow.tables.errors import InputError
from adniflow.tables.files import Location
from adniflow.tables.read import Table, read_records, read_table

_CLASS = ("DB Class Key", "HomoloGene ID")
_MOUSE, _HUMAN = ("mouse_symbol", "mouse"), ("human_symbol", "human")
_TAXA = {"mouse": 10090, "human": 9606}


def read_orthologs(location: Location) -> pd.DataFrame:
    """Return the distinct pairs of `mouse` and `human` symbols, which are many-to-many."""
    # HMD_HumanPhenotype.rpt has no header, and is known by the MGI ids of its fourth column.
    rows = [cells for _, cells in read_records(location)[1]]
    listed = [(row[2], row[0]) for row in rows if len(row) > 3 and row[3].startswith("MGI:")]
    if 2 * len(listed) > len(rows):
        pairs = pd.DataFrame(listed, columns=["mouse", "human"]).map(str.strip)
    else:
        pairs = _from_header(read_table(location, expect=[*_CLASS, *_MOUSE, *_HUMAN]))
    return pairs.dropna().drop_duplicates(ignore_index=True)


def _from_header(table: Table) -> pd.DataFrame:
    if table.find(*_CLASS):
        genes = pd.DataFrame({"class": table.text(*_CLASS), "symbol": table.text("Symbol")})
        taxon = table.number("NCBI Taxon ID")
        mouse, human = (
            genes[taxon == number].dropna().rename(columns={"symbol": species})
            for species, number in _TAXA.items()
        )
        return mouse.merge(human, on="class")[["mouse", "human"]]
    if table.find(*_MOUSE) and table.find(*_HUMAN):
        return pd.DataFrame({"mouse": table.text(*_MOUSE), "human": table.text(*_HUMAN)})
    cure = (
        "Give MGI's HOM_MouseHumanSequence.rpt or HMD_HumanPhenotype.rpt, or a table with the "
        "columns mouse_symbol and human_symbol"
    )
    raise InputError(table.name, "it is not a table of orthologs", cure)
