"""The people of the rare-variant study, matched to the samples that have genotypes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from adniflow.settings.export import export_at
from adniflow.sources.adni.clinical import Clinical
from adniflow.sources.adni.codes import rids_of
from adniflow.sources.adni.diagnoses import DAYS_PER_MONTH
from adniflow.sources.adsp import read_adsp_people, read_excluded, read_manifest
from adniflow.sources.checks import (
    DESCRIPTIVE,
    check_cohort,
    chosen_covariates,
    complete_covariates,
)
from adniflow.sources.gene_ids import GeneIds
from adniflow.sources.own_table import Settings, described, read_covariates, read_ids, read_outcome
from adniflow.sources.variants.ancestry import (
    COMPONENTS,
    FEWEST_COMMON,
    principal_components,
    read_ancestry,
)
from adniflow.sources.variants.vcf import Vcf
from adniflow.tables.errors import InputError
from adniflow.tables.genetics import Genotypes
from adniflow.tables.read import read_table
from adniflow.tables.tidy import Cohort, Record


@dataclass
class Matched:
    """Everyone with genotypes, and the row of each among the samples."""

    cohort: Cohort
    rows: np.ndarray

    def arrange(self, genotypes: Genotypes, ids: GeneIds) -> Genotypes:
        """Put genotypes in the people's order, under the genes' current symbols."""
        variants = genotypes.variants.assign(gene=ids.resolve(genotypes.variants["gene"]))
        copies = genotypes.copies.tocsr()[self.rows].tocsc()
        return Genotypes(copies, variants.drop_duplicates(["column", "gene"]))


def match_people(
    settings: Settings,
    clinical: Clinical | None,
    samples: pd.Index,
    common: sparse.csc_array | None,
    record: Record,
) -> Matched:
    """Only those who are tested keep an outcome. `common` gives principal components."""
    source = settings["table"] or settings["export"]
    owners, covariates = pd.Series(samples, dtype="str"), None
    if settings["cohort"] == "adsp":
        people, owners = _adsp(settings, owners, record)
    elif clinical:
        people, owners = _adni(clinical), rids_of(owners).fillna(owners)
    else:
        people, covariates = _own(settings, record)
        spelt = dict(zip(people.index.str.casefold(), people.index, strict=True))
        owners = owners.where(owners.isin(people.index), owners.str.casefold().map(spelt)).fillna(
            owners
        )
    rows = owners.loc[np.argsort(samples)].dropna().drop_duplicates().sort_values()
    ids = pd.Index(rows, name="id")
    record.count("with genotypes", len(ids))
    record.count("with a clinical record", ids.isin(people.index).sum())
    if not ids.isin(people.index).any():
        problem = f"none of its ids is among the people of {source}"
        raise InputError(
            settings["burden"] or settings["vcf"][0], problem, "Spell the ids alike in both"
        )
    people = people.reindex(ids)
    record.count("with an outcome", people["outcome"].count())
    people = _with_ancestry(
        people, settings, None if common is None else common[rows.index], record
    )
    components = [name for name in COMPONENTS if name in people]
    if covariates is None:
        papers = ["age", "sex", "apoe4", *(["education"] if clinical else []), *components]
        covariates = chosen_covariates(people, settings, papers, source)
    else:
        covariates = (
            covariates.reindex(ids)
            .drop(columns=components, errors="ignore")
            .join(people[components])
        )
    cohort = Cohort(people, covariates, people[[]])
    tested = complete_covariates(cohort.select(people["outcome"].notna()), source, record).people
    if tested["outcome"].isin([0, 1]).all():
        record.count("of them cases", tested["outcome"].sum())
    kept = ["outcome", *DESCRIPTIVE, "baseline_diagnosis", "months", "event", "centre"]
    cohort.people = people.assign(outcome=tested["outcome"]).filter(kept)
    return Matched(cohort, rows.index.to_numpy())


def check_samples(settings: Settings, clinical: Clinical | None, record: Record) -> None:
    """Find what would stop a cohort, from the headers of its VCFs alone."""
    samples = [Vcf.open(path).samples for path in settings["vcf"]].pop()
    cohort = match_people(settings, clinical, pd.Index(samples), None, record).cohort
    check_cohort(cohort, [], settings["table"] or settings["export"])


def _own(settings: Settings, record: Record) -> tuple[pd.DataFrame, pd.DataFrame]:
    table = read_table(settings["table"], expect=[settings["id"], settings["outcome"]])
    ids = pd.Index(read_ids(table, settings["id"]))
    covariates = read_covariates(table, settings["covariates"] or [])
    people = described(covariates).assign(outcome=read_outcome(table, settings, continuous=True))
    if any(settings["follow_up"].values()):
        months, event = (table.number(name or key) for key, name in settings["follow_up"].items())
        table.forbid(
            months <= 0, months.name, "not a time above 0", "Empty the cell if not at risk"
        )
        table.forbid(
            event.notna() & ~event.isin([0, 1]), event.name, "not 0 or 1", "Give 1 for an event"
        )
        people = people.assign(
            months=months.where(event.notna()), event=event.where(months.notna())
        )
    record.count("rows in the table", len(table))
    return people.set_axis(ids), covariates.set_axis(ids)


def _adni(clinical: Clinical) -> pd.DataFrame:
    """Add the outcome, and the months until dementia or the last visit."""
    people, visits = clinical.people.copy(), clinical.diagnoses
    people["outcome"] = people["latest_diagnosis"].map({"CN": 0.0, "AD": 1.0})
    people["european"] = people["white_not_hispanic"] == 1
    dates = visits.groupby("rid")["date"]
    onset = visits[visits["diagnosis"] == "AD"].groupby("rid")["date"].first().reindex(people.index)
    months = (onset.fillna(dates.last()) - dates.first()).dt.days / DAYS_PER_MONTH
    at_risk = people["baseline_diagnosis"].isin(["CN", "MCI"]) & (months.reindex(people.index) > 0)
    return people.assign(
        months=months.round(2).where(at_risk), event=(1.0 * onset.notna()).where(at_risk)
    )


def _adsp(settings: Settings, samples: pd.Series, record: Record) -> tuple[pd.DataFrame, pd.Series]:
    export = export_at(settings["export"])
    people, manifest = read_adsp_people(export, settings["male"], record), read_manifest(export)
    owners = samples.map(manifest["person"]).fillna(samples).astype("str")
    people["centre"] = samples.map(manifest["centre"]).groupby(owners).first()
    record.count("samples in the VCFs", len(samples))
    excluded = read_excluded(settings["exclude"])
    overlapping = owners.isin(excluded) | samples.isin(excluded)
    if excluded and not overlapping.any():
        raise InputError(settings["exclude"], "none of its ids is in ADSP's VCFs", "List SUBJIDs")
    record.count("samples excluded as overlapping", overlapping.sum())
    if not excluded:
        record.note("Nobody was excluded from ADSP as also being in ADNI (`adsp.exclude`).")
    return people, owners.mask(owners.isin(owners[overlapping]))


def _with_ancestry(
    people: pd.DataFrame, settings: Settings, common: sparse.csc_array | None, record: Record
) -> pd.DataFrame:
    if settings["ancestry"]:
        given = read_ancestry(settings["ancestry"], settings["id"])
        if settings["cohort"] == "adni":
            given = given.groupby(rids_of(given.index.to_series())).first()
        if not given.index.isin(people.index).any():
            raise InputError(
                settings["ancestry"], "none of its ids has genotypes", "Spell them alike"
            )
        people = people.drop(columns="european", errors="ignore").join(given)
    if "european" not in people:
        return people
    european = people["european"].eq(True).to_numpy()
    if settings["cohort"] == "adni" and not settings["ancestry"]:
        record.note("Substitute: ADNI's ancestry is self-reported (white, not Hispanic).")
        if common is not None and min(common.shape[1], european.sum()) >= FEWEST_COMMON:
            record.note(
                f"Substitute: ancestry components are from {common.shape[1]} common variants."
            )
            people.loc[european, COMPONENTS] = principal_components(common[european])
        else:
            record.note("There are too few common variants or people for principal components.")
    people.loc[~european, people.columns.intersection(["outcome", "months", "event"])] = np.nan
    record.count("of European ancestry", people["outcome"].count())
    return people
