"""The CSF MRM panel: peptides, or proteins in a table or workbook."""

import re

import pandas as pd

from adniflow.settings.config import ROOT
from adniflow.settings.export import Export
from adniflow.sources.adni.panel import Panel, by_sample, centred_mean
from adniflow.sources.gene_ids import GeneIds
from adniflow.tables.errors import InputError, listing
from adniflow.tables.files import INSIDE, sheet_names
from adniflow.tables.read import HEAD_ROWS, Table, fold, read_records, read_table
from adniflow.tables.tidy import Record

_PEPTIDE = re.compile(r"([A-Z0-9]+)[_. ]([ACDEFGHIKLMNPQRSTVWY]{5,})")
_PROTEIN = re.compile(r"(?:.*\|)?([A-Z0-9]+)[_. ]HUMAN")
_ALLELE_PEPTIDES = {"LGADMEDVR", "CLAVYQAGAR"}  # of APOE e4 and e2: they would leak the genotype


def protein_map() -> pd.DataFrame:
    return pd.read_csv(ROOT / "resources/csf_mrm_proteins.csv", index_col="mrm_prefix")


def older_symbols() -> GeneIds:
    """Bring the symbols that MSigDB 6 has for the panel's proteins up to date."""
    return GeneIds(protein_map().set_index("msigdb_v6_symbol")["hgnc_symbol"].to_dict())


def read_mrm(export: Export, sheet: str | None, visits: pd.DataFrame, record: Record) -> Panel:
    """Read protein-level values, as the paper did; failing that, roll the peptides up."""
    location, peptides = export.find("proteins"), export.find("peptides")
    tables = _protein_tables(location, sheet) if location else []
    if len(tables) == 1:
        record.note("The protein-level CSF table is taken to hold one logged value per protein.")
        table, pattern = tables[0], _PROTEIN
    elif peptides and not sheet:
        record.note(
            "Substitute: each CSF protein is the mean of its centred peptides, without the two "
            "allele-specific peptides of APOE. The paper used ADNI's protein-level values."
        )
        table, pattern = read_table(peptides, expect=["RID", "VISCODE"]), _PEPTIDE
    else:
        problem = f"{len(tables)} of its sheets have RIDs and proteins named like A4_HUMAN"
        raise InputError(location, problem, "Name the sheet to use in `enrichment.sheet`")
    prefixes = pd.Series(
        {
            column: match[1]
            for column in table.columns
            if (match := pattern.fullmatch(column.upper()))
            and match.groups()[-1] not in _ALLELE_PEPTIDES
        }
    )
    genes = prefixes.map(protein_map()["hgnc_symbol"])
    if genes.isna().all():
        raise table.error("no column is a protein of the panel", "Use the file as downloaded")
    if genes.isna().any():
        record.note(
            f"CSF columns of unknown proteins, left out: {listing(genes.index[genes.isna()])}."
        )
    genes = genes.dropna()
    values = centred_mean(by_sample(table.numbers(list(genes.index)), table, visits), genes)
    return Panel.of_logs(table.name, values, values.columns.to_series())


def _protein_tables(location: str, sheet: str | None) -> list[Table]:
    places = [location]
    if location.lower().endswith(".xlsx"):
        places = [
            f"{location}{INSIDE}{name}" for name in ([sheet] if sheet else sheet_names(location))
        ]
    return [table for place in places if (table := _either_way_up(place, len(places) > 1))]


def _either_way_up(location: str, optional: bool) -> Table | None:
    """Return the table with people in rows, if proteins run along one axis and RIDs the other."""
    try:
        separator, found = read_records(location)
    except InputError:
        if optional:  # a workbook may have empty sheets
            return None
        raise
    records = list(found)
    width = max(len(cells) for _, cells in records)
    columns = zip(*(cells + [""] * (width - len(cells)) for _, cells in records), strict=True)
    for rows in (records, list(enumerate(map(list, columns), 1))):
        for at, (_, cells) in enumerate(rows[:HEAD_ROWS]):
            header = [cell.strip() for cell in cells]
            proteins = [name for name in header if _PROTEIN.fullmatch(name.upper())]
            if "rid" in map(fold, header) and 0 < len(proteins) == len(set(proteins)):
                return Table.of(location, header, rows[at + 1 :], separator)
    return None
