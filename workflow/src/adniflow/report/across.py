"""The studies side by side: evidence by gene, their overlap, and what was planted."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np
import pandas as pd

from adniflow.stats.multiplicity import benjamini_hochberg
from adniflow.stats.overlap import overlap_p

STANDINGS = ("validated", "published")


def by_gene(evidence: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Return each gene's standing in each study, the best supported first."""
    columns = {}
    for study, table in evidence.items():
        rows = _one_per_gene(table)
        states = np.select(
            [rows["validated"], rows["published"]], ["validated", "published only"], "measured"
        )
        columns[study], columns[f"{study}_p"] = (
            pd.Series(states, rows.index, dtype="str"),
            rows["p"],
        )
    table = (
        pd.DataFrame(columns).rename_axis("gene").fillna(dict.fromkeys(evidence, "not measured"))
    )
    states = table[list(evidence)]
    counts = {
        "validated_in": (states == "validated").sum(axis="columns"),
        "published_only_in": (states == "published only").sum(axis="columns"),
        "measured_in": (states != "not measured").sum(axis="columns"),
    }
    return (
        table.assign(**counts).sort_index().sort_values(list(counts), ascending=False).reset_index()
    )


def overlaps(evidence: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Test each pair of studies for shared findings, among the genes that both measured."""
    rows = []
    for standing in STANDINGS:
        for one, other in combinations(evidence, 2):
            a, b = _one_per_gene(evidence[one])[standing].align(
                _one_per_gene(evidence[other])[standing], "inner"
            )
            n, shared = len(a), a.index[a & b]
            p = (
                float(overlap_p(len(shared), a.sum(), b.sum(), n))
                if a.any() and b.any()
                else np.nan
            )
            rows.append(
                (standing, one, other, n, a.sum(), b.sum(), len(shared), p, ";".join(shared))
            )
    columns = [
        "standing",
        "study_a",
        "study_b",
        "measured_by_both",
        "found_a",
        "found_b",
        "shared",
        "p",
        "genes",
    ]
    table = pd.DataFrame(rows, columns=columns)
    table.insert(8, "q", table.groupby("standing")["p"].transform(benjamini_hochberg))
    return table


def recovery(truth: pd.DataFrame, findings: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Mark the planted effects whose genes all lie in one finding of their study."""

    def found(study: str, genes: str, standing: str) -> bool:
        listed = findings[study].query("standing == @standing")["genes"].dropna()
        return any(set(genes.split(";")) <= set(str(names).split(";")) for names in listed)

    planted = truth[truth["study"].isin(findings)]
    pairs = list(zip(planted["study"], planted["genes"], strict=True))
    return planted.assign(
        **{standing: [found(*pair, standing) for pair in pairs] for standing in STANDINGS}
    )


def _one_per_gene(evidence: pd.DataFrame) -> pd.DataFrame:
    rows = evidence.astype({"p": float, "published": bool, "validated": bool})
    return rows.groupby("gene").agg({"p": "min", "published": "any", "validated": "any"})
