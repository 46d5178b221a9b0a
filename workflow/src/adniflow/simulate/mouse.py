"""Twelve invented mice, in the layout of a proteomics export, and their ortholog table."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from adniflow.stats.draws import generator

MICE = 12


def write_mice(
    paths: Mapping[str, str], panel: Sequence[str], truth: pd.DataFrame, seed: int
) -> None:
    """Write `table`, `proteins` and `orthologs`. The mice have three quarters of the human
    `panel`, and share the first effect that was planted in it."""
    rng = generator(seed, "simulate mice")
    planted = truth.loc[truth["study"] == "enrichment", "genes"].head(1)
    raised = [gene for genes in planted for gene in genes.split(";")]
    human = np.array([gene for gene in panel if rng.random() < 0.75 or gene in raised])
    symbols = [f"Simm{number}" for number in range(1, len(human) + 1)]
    mice = pd.DataFrame(
        {
            "id": [f"M{number:02}" for number in range(1, MICE + 1)],
            "genotype": np.repeat(["WT", "model"], MICE // 2),
            "sex": np.tile(["F", "M"], MICE // 2),
            "age": np.tile(rng.normal(56, 4.6, MICE // 2).round(), 2),  # littermates
        }
    )
    shift = 3.0 * np.outer(np.isin(human, raised), mice["genotype"] == "model")
    values = 20 + (rng.normal(size=shift.shape) + shift) / 4
    proteins = pd.DataFrame(values.round(4), pd.Index(symbols, name="mouse_symbol"), mice["id"])
    numbers = np.arange(1, len(human) + 1)
    report = zip(human, numbers, symbols, strict=True)
    rows = [(gene, number, symbol, f"MGI:{number}", "", "") for gene, number, symbol in report]
    mice.to_csv(paths["table"], index=False)
    proteins.to_csv(paths["proteins"])
    pd.DataFrame(rows).to_csv(paths["orthologs"], sep="\t", header=False, index=False)
