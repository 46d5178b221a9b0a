"""Gene networks, and carriers of rare variants around a planted hub."""

import numpy as np
import pandas as pd
from scipy import sparse

from adniflow.simulate.design import Design
from adniflow.tables.genetics import EdgeList

HUB, NEIGHBOURS = 0, 40  # the hub's neighbours are the genes that follow it


def gene_names(design: Design) -> np.ndarray:
    return np.array([f"SIM{i:05}" for i in range(1, design.scale.adsp_genes + 1)])


def make_network(design: Design, tissue: str) -> EdgeList:
    """Return weighted edges. Only in the hippocampus are the hub's among the heaviest 1%."""
    rng, genes = design.rng(f"network {tissue}"), gene_names(design)
    # As in GIANT, a few heavy edges with uneven degrees lie among a hundred times as many.
    total = min(len(genes) * (len(genes) - 1) // 2, 1100 * len(genes))
    if tissue != "hippocampus":
        total = min(total, 300 * len(genes))
    pull = rng.lognormal(0, 0.8, len(genes))
    heavy = rng.choice(len(genes), (2, total // 180), p=pull / pull.sum())
    if tissue == "hippocampus":
        spokes = np.array([np.full(NEIGHBOURS, HUB), HUB + 1 + np.arange(NEIGHBOURS)])
        heavy = np.hstack([heavy, spokes])
    light = rng.integers(0, len(genes), (2, total), dtype=np.int32)
    weight = np.concatenate([rng.uniform(0.7, 1, heavy.shape[1]), rng.uniform(0.1, 0.6, total)])
    one, other = np.hstack([heavy, light], dtype=np.int32)
    return EdgeList.from_pairs(genes, one, other, weight.round(4))


def make_carriers(
    design: Design, cohort: str, is_case: np.ndarray
) -> tuple[pd.DataFrame, sparse.csc_array]:
    """Return qualifying variants (`gene`, `lof`) and their copies (people x variants)."""
    rng, n = design.rng(f"carriers {cohort}"), len(is_case)
    names = gene_names(design)[: design.scale.genes if cohort == "adni" else None]
    per_gene = 1 + rng.poisson(2.6 if n < 2000 else 15, len(names))
    gene = np.repeat(np.arange(len(names)), per_gene)
    lof = (rng.random(len(gene)) < 0.12) & (np.diff(gene, prepend=-1) == 0)
    near = (gene <= HUB + NEIGHBOURS) & ~lof
    expected = np.where(near, 0.025, rng.lognormal(-5.2, 0.7, len(gene))) * n / per_gene[gene]
    column = np.repeat(np.arange(len(gene)), 1 + rng.poisson(expected))
    person = rng.integers(0, n, len(column))
    odds = 1 + design.effects * (5 if n < 2000 else 0.5) * is_case
    person[near[column]] = rng.choice(n, near[column].sum(), p=odds / odds.sum())
    if cohort == "adni":
        design.plant(
            "rare_variants", "cases carry variants in and around it", names[HUB], [names[HUB]]
        )
    copies = sparse.csc_array((np.ones(len(column), np.int8), (person, column)), (n, len(gene)))
    return pd.DataFrame({"gene": names[gene], "lof": lof}), copies.minimum(2)
