"""How large the simulated cohort is, and the list of what was planted in it."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from adniflow.stats.draws import generator


@dataclass(frozen=True)
class Scale:
    """Sizes. `share` multiplies the papers' numbers of ADNI participants."""

    share: float
    proteins: int
    gene_sets: int
    analytes: int
    pathway_genes: int
    probes: int
    genes: int
    adsp_people: int
    adsp_genes: int


SCALES = {
    "small": Scale(0.6, 60, 80, 24, 21, 200, 500, 600, 600),
    "paper": Scale(1.0, 142, 542, 146, 75, 49_386, 13_310, 10_186, 16_298),
}


@dataclass
class Design:
    """What every part of the simulation shares."""

    seed: int
    scale: Scale
    effects: bool
    planted: list[tuple[str, str, str, str]] = field(default_factory=list)

    def rng(self, part: str) -> np.random.Generator:
        return generator(self.seed, f"simulate {part}")

    def plant(self, study: str, what: str, name: str, genes: list[str]) -> float:
        """Record an effect. Returns the factor for its size: 1, or 0 for pure noise."""
        if self.effects:
            self.planted.append((study, what, name, ";".join(genes)))
        return float(self.effects)

    def truth(self) -> pd.DataFrame:
        return pd.DataFrame(self.planted, columns=["study", "effect", "name", "genes"])
