"""CSF proteins, plasma analytes and blood expression, each with planted effects."""

import numpy as np
import pandas as pd

from adniflow.simulate.design import Design
from adniflow.sources.adni.plasma import analyte_genes
from adniflow.tables.gene_sets import GeneSets

STAGES = ["CN", "EMCI", "LMCI", "AD"]


def csf_proteins(
    design: Design, people: pd.DataFrame, genes: list[str]
) -> tuple[pd.DataFrame, GeneSets]:
    """Return log abundances, and gene sets of which two hold the proteins that differ in AD."""
    rng = design.rng("csf")
    values = _correlated(people, genes, rng)
    sets = {
        f"SIM_SET_{i:03}": list(rng.choice(genes[12:], rng.integers(5, 16), replace=False))
        for i in range(1, design.scale.gene_sets - 1)
    }
    ill = (people["baseline"] == "AD").to_numpy()[:, None]
    by_sex = np.where(people["sex"] == "F", 1, -1)[:, None]
    for name, what, members, shift in (
        ("SIM_SET_RAISED", "higher in AD", genes[:6], 0.9),
        ("SIM_SET_BY_SEX", "higher in women with AD, lower in men", genes[6:12], 0.9 * by_sex),
    ):
        sets[name] = members
        values[members] += design.plant("enrichment", what, name, members) * shift * ill
    return values, sets


def plasma_analytes(design: Design, people: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Return log10 concentrations at baseline and at month 12."""
    rng = design.rng("plasma")
    genes = analyte_genes()
    names = list(genes.index[: design.scale.analytes])
    baseline = _correlated(people, names, rng)
    ill = (people["latest"] == "AD").to_numpy()
    baseline[names[0]] -= design.effects * 0.7 * people["apoe"].str.count("4")
    for name, shift in zip(names[1:4], (1.3, -1.2, 1.2), strict=True):
        what = "higher" if shift > 0 else "lower"
        size = design.plant("signatures", f"{what} in progressors and AD", name, [genes[name]])
        baseline[name] += size * shift * ill
    pair = names[4:6]
    size = design.plant("signatures", "differ only as a pair", "|".join(pair), list(genes[pair]))
    baseline[pair[1]] = baseline[pair[0]] + rng.normal(0, 0.3, len(people)) + size * 0.45 * ill
    later = baseline + rng.normal(0, 0.4, baseline.shape)
    for name in names[6:8]:
        later[name] += (
            design.plant("signatures", "rises in progressors", name, [genes[name]]) * 0.6 * ill
        )
    stays = rng.random(len(people)) < 0.9
    return {"bl": 2 + baseline / 5, "m12": 2 + later[stays] / 5}


def blood_expression(design: Design, people: pd.DataFrame, genes: list[str]) -> pd.DataFrame:
    """Return log2 expression. Genes form a chain; three more edges grow from stage to stage."""
    rng = design.rng("expression")
    precision = np.eye(len(genes))
    links = np.arange(6, len(genes) - 1)
    precision[links, links + 1] = precision[links + 1, links] = rng.uniform(
        -0.42, -0.25, len(links)
    )
    growth = np.zeros_like(precision)
    for i in (0, 2, 4):
        pair = sorted(genes[i : i + 2])
        size = design.plant("coexpression", "edge grows with stage", "|".join(pair), pair)
        growth[i, i + 1] = growth[i + 1, i] = -0.25 * size
    values = rng.normal(size=(len(people), len(genes)))
    for step, stage in enumerate(STAGES):
        rows = (people["entry_group"] == stage).to_numpy()
        factor = np.linalg.cholesky(np.linalg.inv(precision + step * growth))
        values[rows] = values[rows] @ factor.T
    return pd.DataFrame(rng.uniform(6, 10, len(genes)) + values / 3, people.index, genes)


def _correlated(people: pd.DataFrame, names: list[str], rng: np.random.Generator) -> pd.DataFrame:
    """Unit noise plus three shared factors, one of which follows age."""
    factors = rng.normal(size=(len(people), 3))
    factors[:, 0] = (people["age"] - 74) / 6.5
    shared = factors @ rng.normal(0, 0.3, (3, len(names)))
    return pd.DataFrame(shared + rng.normal(size=shared.shape), people.index, names)
