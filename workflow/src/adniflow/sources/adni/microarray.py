"""The blood microarray file: eight lines about the samples, then a line per probe set."""

from dataclasses import dataclass

import pandas as pd

from adniflow.sources.adni.codes import AS_DOWNLOADED, clinical_text, fixed_visits, read_rids
from adniflow.sources.gene_ids import GeneIds
from adniflow.tables.errors import InputError
from adniflow.tables.read import Table, fold, read_records


@dataclass
class Microarray:
    """`samples` (rid, code, visit, rin, year), `values` (samples x genes) and their `probes`."""

    samples: pd.DataFrame
    values: pd.DataFrame
    probes: pd.DataFrame


def read_microarray(location: str, genes: set[str], ids: GeneIds) -> Microarray:
    """Read each gene from its probe with the highest mean, of those that match it alone."""
    separator, records = read_records(location)
    about = {}
    for _, cells in records:
        if fold(cells[0]) == "probeset":
            break
        about[fold(cells[0])] = cells
    if not {"subjectid", "visit"} <= set(about):
        raise InputError(location, "the lines SubjectID and Visit are missing", AS_DOWNLOADED)
    at = [i for i, cell in enumerate(about["subjectid"]) if i > 2 and cell.strip()]
    labels: list[str] = [
        label for label in ("subjectid", "visit", "rin", "yearofcollection") if label in about
    ]
    short = InputError(
        location, "a line has fewer cells than there are samples", "Download it again"
    )
    if any(len(about[label]) <= at[-1] for label in labels):
        raise short
    by_sample = [(i + 1, [about[label][i] for label in labels]) for i in at]
    samples = _samples(Table.of(f"{location} (first lines, across)", labels, by_sample, separator))

    kept, names = [], []
    for line, cells in records:
        if len(cells) <= at[-1]:
            raise short
        probe, locus, symbol = (cell.strip() for cell in cells[:3])
        gene = ids.symbols.get(locus.upper().removeprefix("LOC")) or ids.symbols.get(symbol, symbol)
        if gene in genes:
            kept.append((line, [cells[i] for i in at]))
            names.append((gene, probe))
    if len({gene for gene, _ in names}) < 2:
        cure = "List genes by their symbols in `coexpression.pathways`"
        raise InputError(location, "fewer than two of the pathways' genes have a probe", cure)
    table = Table.of(location, [str(i + 1) for i in at], kept, separator)
    values = table.numbers(table.columns).reset_index(drop=True)
    probes = pd.DataFrame(names, columns=["gene", "probe"]).assign(mean=values.mean(axis="columns"))
    probes["probes"] = probes.groupby("gene")["probe"].transform("size")
    probes = probes.sort_values(
        ["gene", "mean", "probe"], ascending=[True, False, True]
    ).drop_duplicates("gene")
    chosen = values.loc[probes.index].set_axis(list(probes["gene"])).T.set_axis(samples.index)
    return Microarray(samples, chosen, probes)


def _samples(table: Table) -> pd.DataFrame:
    code = clinical_text(table, "visit")
    samples = pd.DataFrame(
        {"rid": read_rids(table, "subjectid"), "code": code, "visit": fixed_visits(code)}
    )
    for name, label in (("rin", "rin"), ("year", "yearofcollection")):
        samples[name] = table.number(label) if table.find(label) else float("nan")
    return samples
