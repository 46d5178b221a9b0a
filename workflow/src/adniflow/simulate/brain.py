"""Invented brain expression, in the layouts of the Mayo and Mount Sinai releases."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from adniflow.simulate.design import Design
from adniflow.simulate.genome import HUB, NEIGHBOURS, gene_names
from adniflow.sources.brain import DEFAULTS

_PEOPLE = 120
_SEVERITY = {1: 0.0, 4: 0.2, 3: 0.5, 2: 1.0}  # by code of NP.1


def write_brains(design: Design, paths: Mapping[str, str]) -> None:
    """At Mount Sinai the hub and its neighbours fall with severity; at Mayo only neurons do."""
    rng, genes = design.rng("brain"), len(gene_names(design))
    ensembl = [f"ENSG00{900_000_001 + i}" for i in range(genes)]

    diagnosis = rng.choice(["AD", "Control", "PSP"], _PEOPLE, p=[0.45, 0.4, 0.15])
    ids, ages = [f"{9001 + i}_TCX" for i in range(_PEOPLE)], rng.integers(65, 97, _PEOPLE)
    samples = {
        "ID": ids,
        "RIN": rng.uniform(6, 9.5, _PEOPLE).round(1),
        "Diagnosis": diagnosis,
        "Sex": rng.choice(["F", "M"], _PEOPLE),
        "AgeAtDeath": np.where(ages < 90, ages.astype(str), "90_or_above"),
    }
    pd.DataFrame(samples).to_csv(paths["mayo_samples"], index=False)
    cells = rng.normal(0, 0.5, (len(DEFAULTS["mayo"]["markers"]), _PEOPLE))
    cells[0] -= 0.5 * design.effects * (diagnosis == "AD")
    levels = rng.normal(0, 0.3, (genes, len(cells))) @ cells + rng.normal(0, 0.3, (genes, _PEOPLE))
    levels = np.vstack([levels + rng.normal(8, 1.5, (genes, 1)), cells + 10])
    counts = pd.DataFrame(rng.poisson(2**levels), [*ensembl, *DEFAULTS["mayo"]["markers"]], ids)
    counts.to_csv(paths["mayo_expression"], sep="\t", index_label="ensembl_id")

    donors = [f"AMPAD_MSSM_{9_000_000_001 + i}" for i in range(_PEOPLE)]
    grades = rng.choice(list(_SEVERITY), _PEOPLE, p=[0.3, 0.17, 0.17, 0.36])
    clinical = {"individualIdentifier": donors, "CDR": rng.integers(0, 4, _PEOPLE), "NP.1": grades}
    pd.DataFrame(clinical).to_csv(paths["msbb_clinical"], index=False)
    ids = [f"BM_36_{9001 + i}" for i in range(_PEOPLE)]
    listed = pd.DataFrame({"sampleIdentifier": ids, "individualIdentifier": donors})
    listed["Action"] = np.where(np.arange(_PEOPLE) < 3, "Exclude", "OKay")
    files = [listed.assign(fileType=kind) for kind in ("bam", "fastq")]
    pd.concat(files).to_csv(paths["msbb_samples"], index=False)
    levels = rng.normal(4, 1.5, (genes, 1)) + rng.normal(0, 0.4, (genes, _PEOPLE))
    levels[HUB : HUB + NEIGHBOURS + 1] -= 0.5 * design.effects * np.vectorize(_SEVERITY.get)(grades)
    table = pd.DataFrame(levels.round(3), ensembl, ids)
    table.to_csv(paths["msbb_expression"], sep="\t", index_label=False)
