"""The cohorts of the three studies on panels, from ADNI or from the user's own table."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from adniflow.settings.config import ROOT
from adniflow.sources import own_studies
from adniflow.sources.adni import cohorts
from adniflow.sources.adni.clinical import Clinical
from adniflow.sources.detection import Analytes
from adniflow.sources.gene_ids import GeneIds, read_gene_ids
from adniflow.sources.gene_sets import read_gene_sets
from adniflow.sources.own_table import Settings
from adniflow.tables.gene_sets import sets_to_table
from adniflow.tables.tidy import Cohort, Record

DEFAULT_PATHWAYS = ROOT / "resources/coexpression_pathways.tsv"


def clinical_in(paths: Mapping[str, str]) -> Clinical | None:
    """Return ADNI's people if a job has them among its inputs."""
    return Clinical.read(paths) if paths.get("adni_people") else None


def enrichment_cohort(settings: Settings, clinical: Clinical | None, record: Record) -> Cohort:
    if clinical:
        cohort = cohorts.enrichment_cohort(settings, clinical, record)
    else:
        cohort = own_studies.enrichment_cohort(settings, record)
    names = cohort.features.columns
    current = pd.Index(read_gene_ids(settings["gene_ids"]).resolve(names))
    current = current.where(~current.duplicated(keep=False), names)  # two names of one gene stay
    return replace(cohort, features=cohort.features.set_axis(current, axis="columns"))


def signatures_cohort(
    settings: Settings, clinical: Clinical | None, record: Record
) -> tuple[Cohort, Analytes]:
    if clinical:
        return cohorts.signatures_cohort(settings, clinical, record)
    return own_studies.signatures_cohort(settings, record)


def coexpression_cohort(
    settings: Settings, clinical: Clinical | None, record: Record
) -> tuple[Cohort, pd.DataFrame, pd.DataFrame]:
    """Also returns the pathways of the analysed genes, and their probes if ADNI has any."""
    pathways = sets_to_table(read_gene_sets([settings["pathways"]] if settings["pathways"] else []))
    if clinical:
        ids = read_gene_ids(settings["gene_ids"])
        if pathways.empty:
            record.note(
                "Substitute: the paper's genes are not public, so a model-labelled list stands in."
            )
            pathways = pd.read_csv(DEFAULT_PATHWAYS, sep="\t", dtype="str")
            ids = GeneIds(
                dict(zip(pathways.pop("entrez"), pathways["gene"], strict=True)) | ids.symbols
            )
        pathways["gene"] = ids.resolve(pathways["gene"])
        cohort, probes = cohorts.coexpression_cohort(
            settings, clinical, set(pathways["gene"]), ids, record
        )
    else:
        cohort = own_studies.coexpression_cohort(settings, set(pathways["gene"]), record)
        probes = pd.DataFrame(columns=["gene", "probe", "mean", "probes"])
    return (
        cohort,
        pathways[pathways["gene"].isin(cohort.features.columns)].drop_duplicates(),
        probes,
    )
