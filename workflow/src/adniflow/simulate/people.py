"""Invented participants and the course of their diagnoses."""

import numpy as np
import pandas as pd

from adniflow.simulate.design import Design

# Entry phase, entry group, later diagnosis, people, and how many of them gave plasma, CSF and a
# genome. Everyone from ADNI2 gave blood RNA. The sizes of its four groups are assumed.
_GROUPS = (
    ("ADNI1", "CN", "CN", 130, 54, 82, 70),
    ("ADNI1", "CN", "MCI", 4, 4, 4, 4),
    ("ADNI1", "LMCI", "AD", 163, 163, 70, 90),
    ("ADNI1", "LMCI", "MCI", 214, 214, 60, 70),
    ("ADNI1", "LMCI", "CN", 19, 19, 5, 6),
    ("ADNI1", "AD", "AD", 112, 112, 66, 30),
    ("ADNI2", "CN", "CN", 225, 0, 0, 164),
    ("ADNI2", "EMCI", "MCI", 193, 0, 0, 173),
    ("ADNI2", "LMCI", "AD", 74, 0, 0, 74),
    ("ADNI2", "LMCI", "MCI", 128, 0, 0, 85),
    ("ADNI2", "AD", "AD", 42, 0, 0, 42),
)
_MMSE = {"CN": 29.0, "EMCI": 28.3, "LMCI": 27.0, "AD": 23.5}


def make_people(design: Design) -> pd.DataFrame:
    """Return a row per person, indexed by RID."""
    rng = design.rng("people")
    rows = [
        (phase, group, latest, *(i < count * design.scale.share for count in assays))
        for phase, group, latest, size, *assays in _GROUPS
        for i in range(round(size * design.scale.share))
    ]
    columns = ["phase", "entry_group", "latest", "plasma", "csf", "genome"]
    people = pd.DataFrame(rows, columns=columns).sample(frac=1, random_state=rng)
    n, first_phase = len(people), (people["phase"] == "ADNI1").to_numpy()
    people.index = pd.Index(people.groupby("phase").cumcount() + np.where(first_phase, 1, 4001))
    people["baseline"] = people["entry_group"].replace({"EMCI": "MCI", "LMCI": "MCI"})
    people["sex"] = rng.choice(["F", "M"], n)
    people["age"] = rng.normal(74, 6.5, n).clip(55, 89).round(1)
    people["education"] = rng.integers(10, 21, n)
    people["apoe"] = apoe_genotypes((people["latest"] == "AD").to_numpy() * design.effects, rng)
    people["mmse"] = (people["entry_group"].map(_MMSE) + rng.normal(0, 1.3, n)).round().clip(0, 30)
    start = np.where(first_phase, np.datetime64("2005-10-01"), np.datetime64("2011-03-01"))
    people["entered"] = start + rng.integers(0, 600, n).astype("timedelta64[D]")
    people["changed"] = rng.choice([6, 12, 18, 24, 36], n, p=[0.1, 0.25, 0.25, 0.2, 0.2])
    people["followed"] = np.maximum(people["changed"], rng.choice([24, 36, 48], n))
    people["european"] = rng.random(n) < 0.92
    return people.rename_axis("rid").sort_index()


def apoe_genotypes(at_risk: np.ndarray, rng: np.random.Generator) -> list[str]:
    """Draw genotypes such as "3/4"; people at risk have more e4."""
    draws = rng.random((len(at_risk), 2))
    alleles = np.sort(2 + (draws > 0.08) + (draws > 0.84 - 0.22 * at_risk[:, None]))
    return [f"{low}/{high}" for low, high in alleles]
