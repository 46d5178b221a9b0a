"""The simulated assays in the layouts of ADNI's CSF, plasma and microarray files."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from adniflow.simulate.clinical_files import DOWNLOADED, ptids
from adniflow.simulate.design import Design
from adniflow.simulate.panels import blood_expression, csf_proteins, plasma_analytes
from adniflow.sources.adni.csf import protein_map
from adniflow.sources.adni.plasma import CUT_AT
from adniflow.sources.studies import DEFAULT_PATHWAYS
from adniflow.tables.gene_sets import GeneSets


def write_csf(design: Design, people: pd.DataFrame, folder: Path) -> GeneSets:
    """Write two or three peptides of each protein, and return the gene sets."""
    rng, panel = design.rng("peptides"), protein_map()["hgnc_symbol"][: design.scale.proteins]
    proteins, sets = csf_proteins(design, people, list(panel))
    columns = {"VISCODE": "bl", "RUN_NUMBER": rng.integers(1, 9, len(people))}
    for prefix, gene in panel.items():
        for _ in range(rng.integers(2, 4)):
            peptide = "".join(rng.choice(list("ADEFGHILNPQSTVY"), 9))
            values = rng.uniform(10, 22) + proteins[gene] / 2 + rng.normal(0, 0.1, len(people))
            columns[f"{prefix}_{peptide}K"] = values.round(3)
    pd.DataFrame(columns).rename_axis("RID").to_csv(folder / f"CSFMRM_{DOWNLOADED}.csv")
    return sets


def write_plasma(design: Design, people: pd.DataFrame, folder: Path) -> None:
    """Write the raw and QC files, with two more analytes that are mostly undetectable."""
    logs = pd.concat(plasma_analytes(design, people), names=["Visit_Code", "RID"]).swaplevel()
    faint = ["Interleukin-1 alpha (IL-1 alpha)", "Interleukin-11 (IL-11)"]
    readings = 10 ** logs.assign(
        **{name: design.rng(name).normal(0.6, 0.3, len(logs)) for name in faint}
    )
    raw = readings.rename_axis(columns="analyte").stack().round(3).rename("analval").reset_index()
    raw = raw.assign(ana_unit="ng/mL", LDD=5, belowLDD=1 * (raw["analval"] < 5), logtrans=1)
    raw["avalue"] = raw["analval"].astype(str).mask(raw["analval"] < 2, "<LOW>")
    clean = logs.round(6).assign(**dict.fromkeys(faint, "."))
    clean = clean.rename(columns=lambda name: f"{name[:CUT_AT]} (ng/mL)").reset_index()
    tables = {
        "adni_plasma_raw_multiplex_11Nov2010.csv": raw,
        "adni_plasma_qc_multiplex_11Nov2010.csv": clean,
    }
    texts = {name: table.to_csv(index=False) for name, table in tables.items()}
    _write_zip(folder / "Biomarkers_Consortium_Plasma_Proteomics_Project_RBM.zip", texts)


def write_microarray(design: Design, people: pd.DataFrame, folder: Path) -> None:
    """Write a bright and a dim probe for each pathway gene, among probes of noise."""
    rng, n = design.rng("probes"), len(people)
    genes = pd.read_csv(DEFAULT_PATHWAYS, sep="\t").drop_duplicates("gene")[
        : design.scale.pathway_genes
    ]
    quality = rng.normal(7, 0.5, n).round(1)
    bright = blood_expression(design, people, list(genes["gene"])).to_numpy().T + 0.2 * (
        quality - 7
    )
    about = {
        "Phase": people["phase"], "Visit": ["v03"] * n, "SubjectID": ptids(people), "RIN": quality,
        "Affy Plate": rng.integers(1, 9, n), "YearofCollection": people["entered"].dt.year,
    }  # fmt: skip
    text = io.StringIO()
    for label, values in about.items():
        print(label, "", "", *values, "", sep=",", file=text)
    print("ProbeSet,LocusLink,Symbol" + "," * (n + 1), file=text)
    labels = 2 * [f"LOC{row.entrez},{row.gene}" for row in genes.itertuples()]
    noise = [",".join(map(str, row)) for row in rng.normal(3, 0.3, (100, n)).round(3)]
    for probe in range(design.scale.probes):
        row = (
            ",".join(map(str, np.round(bright[probe], 3)))
            if probe < len(genes)
            else noise[probe % 100]
        )
        print(
            f"{11700000 + probe}_at",
            labels[probe] if probe < len(labels) else ",",
            row,
            "",
            sep=",",
            file=text,
        )
    _write_zip(
        folder / "ADNI_Gene_Expression_Profile.zip",
        {"ADNI_Gene_Expression_Profile.csv": text.getvalue()},
    )


def _write_zip(path: Path, texts: Mapping[str, str]) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in texts.items():
            archive.writestr(name, text)
