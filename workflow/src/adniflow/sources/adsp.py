"""ADSP's case-control phenotypes and sample manifest."""

import pandas as pd

from adniflow.settings.export import Export
from adniflow.sources.adni.codes import clinical_text, decoded
from adniflow.sources.adni.traits import apoe_genotypes
from adniflow.sources.own_table import read_ids
from adniflow.tables.read import read_records, read_table
from adniflow.tables.tidy import Record


def read_adsp_people(export: Export, male: int, record: Record) -> pd.DataFrame:
    """Return by SUBJID: outcome, sex, age, apoe, apoe4 and whether `european`."""
    table = read_table(export.find("phenotypes") or "", expect=["SUBJID", "AD"])
    age = table.text("Age")
    years = pd.to_numeric(age.str.rstrip("+").str.replace(",", "."), errors="coerce")
    table.forbid(age.notna() & years.isna(), "Age", "not an age", "Give years, or 90+")
    if capped := age.str.endswith("+").sum():
        record.note(f"In ADSP, {capped} ages written as 90+ are read as 90.")
    record.note(f"In ADSP, Sex = {male} is taken to be male (`adsp.male`).")
    apoe = apoe_genotypes(table, "APOE_WGS")
    for column in ("APOE_reported", "APOE"):
        apoe = apoe.fillna(apoe_genotypes(table, column))
    people = pd.DataFrame(
        {
            "outcome": decoded(table, "AD", {"0": "0", "1": "1"}).astype(float),
            "sex": decoded(table, "Sex", {"M": f"{male}|male", "F": f"{1 - male}|female"}),
            "age": years,
            "apoe": apoe,
            "apoe4": apoe.str.count("4"),
            "european": (clinical_text(table, "Race") == "5")
            & (clinical_text(table, "Ethnicity") == "0"),
        }
    )
    return people.set_axis(pd.Index(read_ids(table, "SUBJID")))


def read_manifest(export: Export) -> pd.DataFrame:
    """Return by sample its `person` and sequencing `centre`. Without a manifest, no rows."""
    if not (location := export.find("manifest")):
        return pd.DataFrame({"person": [], "centre": []}, dtype="str")
    table = read_table(location, expect=["SampleID", "SUBJID"])
    centre = table.text("Sequencing_Center") if table.find("Sequencing_Center") else None
    manifest = pd.DataFrame({"person": table.text("SUBJID"), "centre": centre})
    return manifest.groupby(table.text("SampleID")).first()


def read_excluded(path: str | None) -> set[str]:
    """Read a list of ids, in any arrangement."""
    return {cell.strip() for _, cells in read_records(path)[1] for cell in cells} if path else set()
