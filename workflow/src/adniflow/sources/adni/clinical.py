"""ADNI's people and their diagnoses, from whichever clinical tables were downloaded."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import pandas as pd

from adniflow.settings.catalogue import CLINICAL, KINDS
from adniflow.settings.export import Export
from adniflow.sources.adni import traits
from adniflow.sources.adni.codes import clinical_text, read_rids, read_visit_codes
from adniflow.sources.adni.diagnoses import OTHER_DEMENTIA, read_diagnoses
from adniflow.tables.errors import InputError
from adniflow.tables.read import Table, read_table
from adniflow.tables.results import read_result, write_result
from adniflow.tables.tidy import Record

# In order of trust: a trait comes from the first table that has it.
_READERS: dict[str, Callable[[Table], pd.DataFrame]] = {
    "demographics": traits.read_demographics,
    "apoe": traits.read_apoe,
    "mmse": traits.read_mmse,
    "arm": traits.read_arm,
    "merged": traits.read_merged,
    "subjects": traits.read_subjects,
}
_COLUMNS = [
    "sex", "age", "education", "apoe", "apoe4", "entry_group", "mmse", "baseline_diagnosis",
    "latest_diagnosis", "white_not_hispanic",
]  # fmt: skip


@dataclass
class Clinical:
    """`people` by RID, and `visits`: rid, code, visit, month, date and diagnosis, in order.

    A visit without a diagnosis only translates a code.
    """

    people: pd.DataFrame
    visits: pd.DataFrame

    @property
    def diagnoses(self) -> pd.DataFrame:
        return self.visits.dropna(subset="diagnosis")

    def write(self, paths: Mapping[str, str]) -> None:
        write_result(self.people.reset_index(), paths["adni_people"])
        write_result(self.visits, paths["adni_visits"])

    @classmethod
    def read(cls, paths: Mapping[str, str]) -> "Clinical":
        people = read_result(paths["adni_people"], text=["rid", "sex", "apoe", "entry_group"])
        visits = read_result(paths["adni_visits"], text=["rid", "code", "visit"])
        return cls(people.set_index("rid"), visits.assign(date=pd.to_datetime(visits["date"])))


def read_clinical(export: Export, cutoff: str | None, record: Record) -> Clinical:
    """Read everyone enrolled by `cutoff`, with the diagnoses made by then."""
    tables = {kind: _read(export, kind) for kind in CLINICAL if export.find(kind)}
    source = tables.get("diagnoses") or tables.get("merged")
    if source is None:
        cure = f"Download '{KINDS['diagnoses'].title}' into it"
        raise InputError(export.folder, "it holds no table of diagnoses", cure)
    if "diagnoses" not in tables:
        record.note("Diagnoses come from ADNIMERGE, which lags behind DXSUM and lacks ADNI4.")
    known = _combine([read(tables[kind]) for kind, read in _READERS.items() if kind in tables])
    codes = read_visit_codes(tables["visit_codes"]) if "visit_codes" in tables else None
    visits = read_diagnoses(source, codes, set(known.index[known["enrolled"].notna()]))
    record.count("enrolled, with a diagnosis", visits["rid"].nunique())
    visits = visits[~visits["rid"].isin(_withdrawn(list(tables.values())))]
    record.count("not withdrawn by ADNI", visits["rid"].nunique())
    if cutoff:
        visits = visits[visits["date"] <= pd.Timestamp(cutoff)]
        record.count(f"enrolled by {cutoff}", visits["rid"].nunique())
    if visits.empty:
        cure = "Check the export, and `adni.diagnosis_cutoff`"
        raise InputError(source.name, "nobody enrolled has a diagnosis", cure)
    if (visits["diagnosis"] == OTHER_DEMENTIA).any():
        record.note("Dementia that ADNI attributes to another cause does not count as AD.")
    people = _describe(known, visits)
    if codes is not None:
        codes = codes[codes["rid"].isin(people.index)].sort_values(["rid", "code"])
    return Clinical(people, pd.concat([visits, codes], ignore_index=True))


def table_checks(export: Export) -> list[Callable[[], object]]:
    """Return a check of each table on its own, so that all problems can be told at once."""
    readers = _READERS | {"diagnoses": partial(read_diagnoses, codes=None, enrolled=set())}

    def check(kind: str) -> object:
        return readers[kind](_read(export, kind))

    return [partial(check, kind) for kind in readers if export.find(kind)]


def _read(export: Export, kind: str) -> Table:
    return read_table(export.find(kind) or "", expect=["RID", "SUBJID", "VISCODE"])


def _combine(parts: list[pd.DataFrame]) -> pd.DataFrame:
    known = pd.concat(parts).groupby(level=0).first() if parts else pd.DataFrame()
    return known.reindex(columns=[*_COLUMNS, "born", "screened", "enrolled"])


def _describe(known: pd.DataFrame, visits: pd.DataFrame) -> pd.DataFrame:
    by_person = visits.groupby("rid")
    people = known.reindex(by_person.size().index.sort_values(key=lambda rids: rids.astype(int)))
    born, screened = (pd.to_datetime(people[column]) for column in ("born", "screened"))
    at_screening, at_baseline = (
        (day - born).dt.days / 365.25 for day in (screened, by_person["date"].first())
    )
    people["age"] = at_screening.fillna(people["age"]).fillna(at_baseline).round(1)
    people["apoe4"] = people["apoe"].astype("str").str.count("4").fillna(people["apoe4"])
    people["baseline_diagnosis"] = visits[visits["month"] == 0].groupby("rid")["diagnosis"].first()
    people["latest_diagnosis"] = by_person["diagnosis"].last()
    return people[_COLUMNS].rename_axis("rid")


def _withdrawn(tables: list[Table]) -> set[str]:
    """ADNI has withdrawn everyone with a PTID like 381_S_10###."""
    rids: set[str] = set()
    for table in tables:
        if table.find("PTID"):
            marked = clinical_text(table, "PTID").str.fullmatch(r"381_s_10\d{3}")
            rids |= set(read_rids(table, "PTID")[marked])
    return rids
