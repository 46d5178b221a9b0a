"""The person x gene matrix, and the paper's signs for it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from adniflow.tables.genetics import Genotypes


@dataclass(frozen=True)
class Burden:
    """Qualifying variants per person and gene (people x genes, genes sorted)."""

    counts: sparse.csc_array
    genes: NDArray[np.str_]

    @classmethod
    def of(cls, genotypes: Genotypes, variant_set: str = "main") -> "Burden":
        """Add up the variants of a set. A genotype that was not called carries nothing."""
        variants = genotypes.variants[genotypes.variants[variant_set].astype(bool)]
        genes, gene = np.unique(variants["gene"].to_numpy(str), return_inverse=True)
        shape = (genotypes.copies.shape[1], len(genes))
        to_gene = sparse.csc_array((np.ones(len(gene)), (variants["column"], gene)), shape)
        return cls(sparse.csc_array(genotypes.copies.maximum(0) @ to_gene), genes)

    def encode(self, genes: NDArray[np.str_], encoding: str = "status") -> sparse.csc_array:
        """Return the columns of `genes`: carrier `status` or variant `count`."""
        counts = self.counts[:, np.searchsorted(self.genes, genes)]
        return (counts > 0).astype(float) if encoding == "status" else counts


def gene_table(genotypes: Genotypes) -> pd.DataFrame:
    """Count variants and carriers by gene. A burden table does not tell the variants."""
    burden = Burden.of(genotypes)
    variants = genotypes.variants[genotypes.variants["main"]].groupby("gene")["variant"].count()
    return pd.DataFrame(
        {
            "gene": burden.genes,
            "variants": variants.where(variants > 0).reindex(burden.genes).to_numpy(),
            "carriers": (burden.counts > 0).sum(axis=0),
        }
    )


def odds_ratios(
    marks: sparse.csc_array, outcome: NDArray[np.float64], added: float = 0.0
) -> NDArray[np.float64]:
    """Return each gene's odds ratio of an outcome above the mean, with `added` in every cell."""
    high, low = outcome > np.nanmean(outcome), outcome <= np.nanmean(outcome)
    cases, controls = ((marks > 0).T @ group.astype(float) for group in (high, low))
    with np.errstate(divide="ignore", invalid="ignore"):
        odds = (cases + added) * (low.sum() - controls + added)
        return odds / ((controls + added) * (high.sum() - cases + added))


def direction_factors(
    marks: sparse.csc_array, outcome: NDArray[np.float64], direction: str
) -> NDArray[np.float64]:
    """Return what each gene is multiplied by. People with a NaN outcome are not consulted.

    A gene is protective if its carriers' outcomes lie below the mean: for cases and controls,
    if its odds ratio is under 1. This step is what leaks the labels into the scores.
    """
    known = ~np.isnan(outcome)
    centred = np.where(known, outcome * known.sum() - np.nansum(outcome), 0)
    lean = (marks > 0).T @ centred
    if direction == "logOR":
        return np.where(lean == 0, 0, np.log(odds_ratios(marks, outcome, 0.5)))
    protective, risk = {
        "none": (1, 1),
        "invert_protectives": (-1, 1),
        "void_protectives": (0, 1),
        "void_risks": (1, 0),
    }[direction]
    return np.select([lean < 0, lean > 0], [protective, risk], 1).astype(float)
