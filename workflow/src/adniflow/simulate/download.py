"""Whole simulated downloads, as an analyst would find them."""

from pathlib import Path

import numpy as np
import pandas as pd

from adniflow.settings import simulated
from adniflow.simulate.assay_files import write_csf, write_microarray, write_plasma
from adniflow.simulate.clinical_files import ptids, write_clinical
from adniflow.simulate.design import Design
from adniflow.simulate.people import apoe_genotypes, make_people
from adniflow.simulate.resource_files import write_gmt
from adniflow.simulate.variant_files import called_variants, write_annovar, write_vcfs


def write_adni(design: Design, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    people = make_people(design)
    write_clinical(people, folder)
    write_gmt(write_csf(design, people[people["csf"]], folder), simulated.CSF_SETS)
    write_plasma(design, people[people["plasma"]], folder)
    write_microarray(design, people[people["phase"] == "ADNI2"], folder)
    sequenced = people[people["genome"]]
    is_case = (sequenced["latest"] == "AD").to_numpy()
    variants, copies = called_variants(design, "adni", is_case, simulated.CONTIGS["adni"])
    write_vcfs(variants, copies, list(ptids(sequenced)), simulated.VCFS["adni"], vep=False)
    write_annovar(variants, simulated.ANNOTATION)


def write_adsp(design: Design, folder: Path) -> None:
    rng, n = design.rng("adsp"), design.scale.adsp_people
    is_case, ages = rng.random(n) < 0.55, rng.integers(65, 93, n)
    people = [f"A-SIM-SM{i:06}" for i in range(n)]
    samples = [f"{person}-BL-SIM-1" for person in people]
    variants, copies = called_variants(design, "adsp", is_case, simulated.CONTIGS["adsp"])
    write_vcfs(variants, copies, samples, simulated.VCFS["adsp"], vep=True)
    phenotypes = {
        "SUBJID": people,
        "Sex": rng.integers(0, 2, n),
        "Age": np.where(ages < 90, ages.astype(str), "90+"),
        "APOE_reported": [
            text.replace("/", "") for text in apoe_genotypes(is_case * design.effects, rng)
        ],
        "Race": np.where(rng.random(n) < 0.99, 5, 4),
        "Ethnicity": 0,
        "AD": 1 * is_case,
    }
    centres = rng.choice(["CentreA", "CentreB", "CentreC"], n)
    manifest = {
        "SampleID": samples,
        "SUBJID": people,
        "SAMPLE_USE": "WES",
        "Sequencing_Center": centres,
    }
    for name, columns in (("ADSPCaseControlPhenotypes", phenotypes), ("SampleManifest", manifest)):
        pd.DataFrame(columns).to_csv(folder / f"{name}_DS_2022.08.18.v2_ALL.csv", index=False)
    Path(simulated.OVERLAP).write_text("\n".join(people[: n // 400 + 1]) + "\n")
