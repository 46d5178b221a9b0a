"""One cohort's genotypes from the carriers of all its files."""

from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from adniflow.sources.variants.carriers import Carriers
from adniflow.sources.variants.sites import Sites
from adniflow.tables.errors import InputError, listing
from adniflow.tables.genetics import Genotypes
from adniflow.tables.tidy import Record


def merge_carriers(
    parts: list[Carriers], sites: list[Sites], record: Record
) -> tuple[pd.Index, Genotypes, sparse.csc_array]:
    """Return the samples, their qualifying variants, and their copies of common variants."""
    samples, source = pd.Index(parts[0].samples), parts[0].source
    blocks, tables, columns = [], [], 0
    for part in parts:
        if sorted(part.samples) != sorted(samples):
            cure = "Give files that split one set of samples by chromosome"
            raise InputError(part.source, f"its samples are not those of {source}", cure)
        if part.unannotated:
            record.note(
                f"{Path(part.source).name} has no annotation for contig "
                f"{listing(part.unannotated)}, which is left out."
            )
        blocks.append(part.copies[pd.Index(part.samples).get_indexer(samples)])
        table = pd.DataFrame(part.variants, columns=["column", "variant", "gene", "set"])
        tables.append(table.assign(column=table["column"].astype(int) + columns))
        columns += part.copies.shape[1]
    copies = sparse.csc_array(sparse.hstack(blocks, format="csc"))
    rows = pd.concat(tables).drop_duplicates(["variant", "gene", "set"])
    is_common = rows["set"] == "common"
    common, rows = copies[:, rows.loc[is_common, "column"].to_numpy()], rows[~is_common]

    counts = sum((Counter(part.counts) for part in parts), Counter[str]())
    if counts["absent"] > 9 * counts["found"]:
        problem = f"it lacks {counts['absent']} of the qualifying variants of {sites[0].source}"
        raise InputError(source, problem, "Check that both are on one genome build")
    if not (rows["set"] == "main").any():
        cure = "Check that the annotation covers these chromosomes, and has CADD scores"
        raise InputError(source, "nobody carries a rare missense variant with CADD above 20", cure)
    for step in sites[0].counts:
        record.count(step, sum(part.counts[step] for part in sites))
    record.count("variants: found in the genotypes", counts["found"])
    record.count("variants: passed the caller's filters", counts["passed"])
    for name, label in (("lof", "loss-of-function"), ("main", "main")):
        record.count(
            f"variants: carried, {label} set", rows.loc[rows["set"] == name, "variant"].nunique()
        )

    flagged = rows.assign(main=rows["set"] == "main", lof=rows["set"] == "lof")
    variants = flagged.groupby(["variant", "gene"], as_index=False).agg(
        {"column": "min", "main": "any", "lof": "any"}
    )
    used, variants["column"] = np.unique(variants["column"], return_inverse=True)
    return (
        samples,
        Genotypes(copies[:, used], variants[["column", "variant", "gene", "main", "lof"]]),
        common,
    )
