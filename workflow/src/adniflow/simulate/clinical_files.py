"""The simulated people in the layouts of ADNI's current clinical tables."""

from pathlib import Path

import numpy as np
import pandas as pd

DOWNLOADED = "02Jan2027"
_ADNI2_CODES = {0: "v03", 6: "v05", 12: "v11", 18: "v12", 24: "v21", 36: "v31", 48: "v41"}
_DIAGNOSES = {"CN": 1, "MCI": 2, "AD": 3}
_ARMS = {"CN": 1, "LMCI": 2, "AD": 3, "EMCI": 10}


def ptids(people: pd.DataFrame) -> pd.Index:
    return people.index.map("999_S_{:04}".format)


def write_clinical(people: pd.DataFrame, folder: Path) -> None:
    first_phase = people["phase"] == "ADNI1"
    screened = people["entered"] - pd.Timedelta(days=21)
    born = screened - pd.to_timedelta(people["age"] * 365.25, unit="D")
    ids = pd.DataFrame({"PHASE": people["phase"], "PTID": ptids(people), "RID": people.index})
    screening = ids.assign(
        VISCODE=np.where(first_phase, "sc", "v01"), VISCODE2="sc", VISDATE=screened
    )
    tables = {
        "DXSUM": pd.concat([_visit(people, ids, month) for month in _ADNI2_CODES]),
        "PTDEMOG": screening.assign(
            PTGENDER=people["sex"].map({"M": 1, "F": 2}),
            PTDOB=born.dt.strftime("%m/%Y"),
            PTDOBYY=born.dt.strftime("%Y-01-01"),
            PTEDUCAT=people["education"],
            PTETHCAT=2,
            PTRACCAT=np.where(people["european"], 5, 4),
        ),
        "APOERES": ids.assign(VISCODE="sc", GENOTYPE=people["apoe"]),
        "MMSE": screening.assign(MMSCORE=people["mmse"].astype(int)),
        "ARM": ids.assign(
            ARM=people["entry_group"].map(_ARMS), ENROLLED=np.where(first_phase, 1, 3)
        ),
    }
    for name, table in tables.items():
        table.to_csv(folder / f"{name}_{DOWNLOADED}.csv", index=False)


def _visit(people: pd.DataFrame, ids: pd.DataFrame, month: int) -> pd.DataFrame:
    visit = f"m{month:02}" if month else "bl"
    diagnosis = people["baseline"].where(month < people["changed"], people["latest"])
    rows = ids.assign(
        VISCODE=np.where(people["phase"] == "ADNI1", visit, _ADNI2_CODES[month]),
        VISCODE2=visit,
        EXAMDATE=people["entered"] + pd.Timedelta(days=round(30.44 * month)),
        DIAGNOSIS=diagnosis.map(_DIAGNOSES),
    )
    return rows[month <= people["followed"]]
