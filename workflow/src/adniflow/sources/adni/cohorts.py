"""Each study's cohort from ADNI's people and one assay."""

import numpy as np
import pandas as pd

from adniflow.settings.export import Export, export_at
from adniflow.sources.adni.clinical import Clinical
from adniflow.sources.adni.codes import months_of, translated
from adniflow.sources.adni.csf import read_mrm
from adniflow.sources.adni.microarray import read_microarray
from adniflow.sources.adni.new_panels import read_nulisa, read_somascan, read_tmt
from adniflow.sources.adni.panel import Panel, at_visit, centred_mean
from adniflow.sources.adni.plasma import read_plasma
from adniflow.sources.checks import (
    DESCRIPTIVE,
    chosen_covariates,
    complete_covariates,
    complete_stages,
    varying_features,
)
from adniflow.sources.detection import Analytes, prepare_analytes
from adniflow.sources.gene_ids import GeneIds
from adniflow.sources.own_table import Settings
from adniflow.tables.errors import InputError
from adniflow.tables.tidy import Cohort, Record


def read_panel(export: Export, settings: Settings, visits: pd.DataFrame, record: Record) -> Panel:
    match settings["panel"]:
        case "mrm":
            return read_mrm(export, settings.get("sheet"), visits, record)
        case "rbm":
            return read_plasma(export, visits, record)
        case "somascan":
            return read_somascan(export, visits)
        case "tmt":
            return read_tmt(export, visits, record)
    return read_nulisa(export, settings["panel"].removeprefix("nulisa_"), visits, record)


def enrichment_cohort(settings: Settings, clinical: Clinical, record: Record) -> Cohort:
    """Cognitively normal people against those with AD, at baseline."""
    panel = read_panel(export_at(settings["export"]), settings, clinical.visits, record)
    values = at_visit(panel.values, "bl")
    people = _joined(values.index, clinical, "with a baseline sample", panel.source, record)
    people = people.assign(outcome=people["baseline_diagnosis"].map({"CN": 0.0, "AD": 1.0}))
    people = people.dropna(subset="outcome").assign(apoe4=lambda rows: rows["apoe4"].clip(upper=1))
    record.count("CN or AD at baseline", len(people))
    genes = panel.analytes["gene"].dropna()
    if len(genes) < len(panel.analytes):
        record.note(f"{len(panel.analytes) - len(genes)} features without one gene are left out.")
    features = centred_mean(values.loc[people.index, genes.index], genes).rename_axis(columns=None)
    covariates = chosen_covariates(people, settings, ["age", "sex", "apoe4"], panel.source)
    cohort = Cohort(people[["outcome", *DESCRIPTIVE]], covariates, features)
    return varying_features(complete_covariates(cohort, panel.source, record), panel.source, record)


def signatures_cohort(
    settings: Settings, clinical: Clinical, record: Record
) -> tuple[Cohort, Analytes]:
    """The paper's four groups, at baseline and month 12."""
    panel = read_panel(export_at(settings["export"]), settings, clinical.visits, record)
    sampled = at_visit(panel.values, "bl").index
    people = _joined(sampled, clinical, "with a baseline sample", panel.source, record)
    people = people.join(plasma_groups(clinical)).dropna(subset="group")
    record.count("not a control who was later reclassified", len(people))
    covariates = chosen_covariates(people, settings, ["age", "sex", "apoe"], panel.source)
    if settings["covariates"] is None and people["apoe"].isna().all():
        covariates = covariates.drop(columns="apoe").join(people["apoe4"])
        record.note("Without APOERES the APOE genotype is not known; the count of e4 stands in.")
    columns = ["group", "reverted", "converted_by_m12", *DESCRIPTIVE]
    cohort = Cohort(people[columns], covariates, at_visit(panel.values, "bl").loc[people.index])
    cohort = complete_covariates(cohort, panel.source, record)
    later = at_visit(panel.values, "m12")
    return prepare_analytes(cohort, later, panel.analytes, panel.source, record)


def plasma_groups(clinical: Clinical) -> pd.DataFrame:
    """Return each person's `group`, and whether they `reverted` or `converted_by_m12`."""
    visits, baseline = clinical.diagnoses, clinical.people["baseline_diagnosis"]

    def ever(condition: pd.Series) -> pd.Series:
        return condition.groupby(visits["rid"]).any().reindex(baseline.index)

    demented, impaired = visits["diagnosis"] == "AD", baseline == "MCI"
    groups = {
        "control": (baseline == "CN") & ~ever(visits["diagnosis"] != "CN"),
        "progressor": impaired & ever(demented),
        "mci_other": impaired & ~ever(demented),
        "ad": baseline == "AD",
    }
    group = pd.Series(np.select(list(groups.values()), list(groups), ""), baseline.index)
    return pd.DataFrame(
        {
            "group": group.where(group != ""),
            "reverted": groups["mci_other"] & ever(visits["diagnosis"] == "CN"),
            "converted_by_m12": impaired & ever(demented & (visits["month"] <= 12)),
        }
    )


def coexpression_cohort(
    settings: Settings, clinical: Clinical, genes: set[str], ids: GeneIds, record: Record
) -> tuple[Cohort, pd.DataFrame]:
    """People by stage with the pathways' genes, and the probe chosen for each gene."""
    source = export_at(settings["export"]).find("microarray") or ""
    array = read_microarray(source, genes, ids)
    samples = array.samples.sort_values("year", kind="stable").drop_duplicates("rid")
    people = _joined(pd.Index(samples["rid"]), clinical, "with a microarray", source, record)
    values = array.values.loc[samples.index].set_axis(samples["rid"]).loc[people.index]
    people["rin"] = samples.set_index("rid")["rin"]
    stages, entry = list(map(str, settings["stages"])), people["entry_group"]
    if settings["diagnosis"] == "draw":
        stage = diagnoses_at_draw(samples, clinical, record).reindex(people.index)
        stage = stage.mask((stage == "MCI") & entry.isin({"EMCI", "LMCI"} & set(stages)), entry)
    else:
        merged = {"SMC": "CN", "EMCI": "MCI", "LMCI": "MCI"}
        stage = entry.replace({old: new for old, new in merged.items() if old not in stages})
        stage = stage.fillna(people["baseline_diagnosis"])
        record.note("Stages are entry groups, although many samples were drawn years after entry.")
    people = people.assign(stage=stage)[stage.isin(stages)]
    record.count("in one of the stages", len(people))
    if absent := len(genes) - values.shape[1]:
        record.note(f"{absent} of the {len(genes)} pathway genes have no probe of their own.")
    covariates = chosen_covariates(people, settings, ["rin", "age", "sex"], source)
    cohort = Cohort(people[["stage", *DESCRIPTIVE]], covariates, values.loc[people.index])
    return complete_stages(cohort, source, record), array.probes


def diagnoses_at_draw(samples: pd.DataFrame, clinical: Clinical, record: Record) -> pd.Series:
    """Return by RID the diagnosis at the sample's visit, or else at the nearest one."""
    drawn = samples.assign(visit=translated(samples, clinical.visits))
    pairs = drawn.merge(clinical.diagnoses, on="rid", suffixes=("", "_seen"))
    by_year = 12 * (pairs["year"] + 0.5 - pairs["date"].dt.year - pairs["date"].dt.month / 12)
    pairs["apart"] = (months_of(pairs["visit"]) - pairs["month"]).fillna(by_year).abs()
    nearest = pairs.dropna(subset="apart").sort_values(["apart", "month"]).drop_duplicates("rid")
    if borrowed := (nearest["visit"] != nearest["visit_seen"]).sum():
        record.note(f"{borrowed} samples have no diagnosis at their visit, and take the nearest.")
    return nearest.set_index("rid")["diagnosis"]


def _joined(
    rids: pd.Index, clinical: Clinical, step: str, source: str, record: Record
) -> pd.DataFrame:
    record.count(step, len(rids))
    people = clinical.people[clinical.people.index.isin(rids)].sort_index().rename_axis("id")
    record.count("with a clinical record", len(people))
    if people.empty:
        cure = "Check that both come from ADNI, and `adni.diagnosis_cutoff`"
        raise InputError(source, "nobody in it is in the table of diagnoses", cure)
    return people
