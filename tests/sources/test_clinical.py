import pandas as pd
import pytest
from tests.support import SAMPLES, export_of

from adniflow.sources.adni.clinical import read_clinical
from adniflow.tables.errors import InputError
from adniflow.tables.tidy import Record

COLUMNS = [
    "sex",
    "age",
    "education",
    "apoe",
    "entry_group",
    "mmse",
    "baseline_diagnosis",
    "latest_diagnosis",
]
PEOPLE = {
    "1901": ["F", 73.9, 16, "3/3", "CN", 29, "CN", "CN"],
    "1902": ["M", 75.5, 18, "3/4", "LMCI", 26, "MCI", "AD"],
    "1903": ["F", 78.2, 12, "4/4", "AD", 22, "AD", "AD"],
    "1904": ["M", 71.8, 14, "2/3", "CN", 30, "CN", "MCI"],
    "2901": ["F", 69.2, 15, "2/4", "EMCI", 28, "MCI", "CN"],
    "5901": ["F", 68.4, 20, "3/3", "SMC", 29, "CN", "CN"],
    "5902": ["M", 72.5, 17, "3/4", "LMCI", 27, "MCI", "AD"],
    "9901": ["M", 67.9, 16, "", "", 27, "MCI", "MCI"],
    "19901": ["F", 68.7, 14, "", "", 30, "CN", "CN"],
}
WITHOUT_MERGED = ("current/[DPM]*", "current/A[PR]*")


def read(folder, *patterns, cutoff=None):
    return read_clinical(export_of(folder, *patterns), cutoff, Record())


def rows(clinical, columns=COLUMNS):
    people = clinical.people[columns].astype(object).fillna("")
    return {rid: list(row) for rid, row in people.iterrows()}


def test_current_tables_give_everyone_enrolled(tmp_path):
    clinical = read(tmp_path, *WITHOUT_MERGED)
    assert rows(clinical) == PEOPLE
    assert clinical.people["white_not_hispanic"][["1901", "1903", "19901"]].tolist() == [1, 0, 0]
    visits = clinical.visits.set_index(["rid", "code"])["visit"]
    assert (visits["1901", "v06"], visits["2901", "v06"]) == ("m60", "m12")
    assert visits["5901", "v03"] == visits["19901", "4_bl"] == "bl"


def test_adnimerge_fills_only_what_the_other_tables_lack(tmp_path):
    assert rows(read(tmp_path, "current/*")) == PEOPLE | {
        "9901": ["M", 67.9, 16, "", "EMCI", 27, "MCI", "MCI"]
    }


def test_old_tables_give_the_same_people(tmp_path):
    found = rows(read(tmp_path, "old/*"))
    assert found.pop("9901")[1] == 68.0  # no table dates this screening, so the age is at baseline
    assert found == dict(list(PEOPLE.items())[:7])


def test_adnimerge_alone_is_enough(tmp_path):
    clinical = read(tmp_path, "old/ADNIMERGE.csv")
    assert rows(clinical) == {
        rid: [*row[:3], "", *row[4:]] for rid, row in list(PEOPLE.items())[:7]
    }
    assert clinical.people["apoe4"].tolist() == [0, 1, 2, 0, 1, 0, 1]


@pytest.mark.parametrize(
    ("file", "count"),
    [
        ("adnimerge2_export/DXSUM.csv", 15),
        ("old/DXSUM*", 14),
        ("current/ADNIMERGE*", 14),
        ("old/ADNIMERGE*", 13),
    ],
)
def test_every_vintage_gives_the_same_diagnoses_in_order(file, count, tmp_path):
    def diagnoses(name, pattern):
        return (
            read(tmp_path / name, pattern)
            .diagnoses[["rid", "visit", "diagnosis"]]
            .to_numpy()
            .tolist()
        )

    current, other = diagnoses("a", "current/DXSUM*"), diagnoses("b", file)
    assert (len(current), len(other)) == (15, count)
    assert [row for row in current if row in other] == other
    assert [row[1:] for row in other if row[0] == "1902"] == [
        ["bl", "MCI"],
        ["m24", "AD"],
        ["m48", "AD"],
    ]


@pytest.mark.parametrize("vintage", ["current", "old"])
def test_the_cutoff_freezes_diagnoses(vintage, tmp_path):
    latest = read(tmp_path, f"{vintage}/*", cutoff="2011-12-31").people["latest_diagnosis"]
    assert latest.to_dict() == {
        "1901": "CN",
        "1902": "AD",
        "1903": "AD",
        "1904": "CN",
        "2901": "CN",
        "5902": "MCI",
    }


def test_withdrawn_people_are_dropped_whichever_table_marks_them(tmp_path):
    older = pd.read_csv(next(SAMPLES.glob("current/All_Subjects*")))
    (rid,) = older.loc[older["PTID"].str.startswith("381_S_10"), "RID"]
    (tmp_path / "DXSUM.csv").write_text(
        f"RID,VISCODE,EXAMDATE,DIAGNOSIS\n1903,bl,2006-09-27,3\n{rid},4_bl,2024-01-01,1\n"
    )
    assert read(tmp_path, "current/All_Subjects*").people["education"].to_dict() == {"1903": 11}


def test_screening_counts_only_for_the_enrolled_and_other_dementia_is_not_ad(tmp_path):
    (tmp_path / "DXSUM.csv").write_text(
        "RID,VISCODE,EXAMDATE,DIAGNOSIS,DXDDUE\n1,sc,2006-01-01,1,\n2,sc,2006-01-01,2,\n2,m12,2007-01-01,3,2\n"
    )
    assert rows(read(tmp_path), COLUMNS[-2:]) == {"2": ["MCI", "other dementia"]}


@pytest.mark.parametrize(
    ("day", "birth"),
    [
        ("%m/%d/%y", "%b-%y"),
        ("%d/%m/%Y", "%d/%m/%Y"),
        ("%d.%m.%Y", "%Y-%m-%d"),
        ("%d-%b-%Y", "%m/%d/%Y"),
    ],
)
def test_dates_as_spreadsheets_save_them(day, birth, tmp_path):
    export_of(tmp_path, *WITHOUT_MERGED)
    for name, columns in {
        "DXSUM": {"EXAMDATE": day},
        "PTDEMOG": {"PTDOB": birth, "PTDOBYY": day},
    }.items():
        path = tmp_path / f"{name}_02Jan2027.csv"
        table = pd.read_csv(path, dtype=str)
        for column, spelling in columns.items():
            table[column] = pd.to_datetime(table[column], format="mixed").dt.strftime(spelling)
        table.to_csv(path, sep=";", index=False)
    assert rows(read(tmp_path)) == PEOPLE
    assert read(tmp_path, cutoff="2011-09-06").people["latest_diagnosis"]["2901"] == "MCI"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "APOERES_03Jan2027.csv",
            "RID,GENOTYPE\n1901,3/3\n1902,4-Mar\n",
            "line 3, column 'GENOTYPE': not an APOE",
        ),
        (
            "DXSUM_03Jan2027.csv",
            "RID,VISCODE,EXAMDATE,DIAGNOSIS\n1,bl,01/02/2006,1\n",
            "the day or the month",
        ),
        (
            "DXSUM_03Jan2027.csv",
            "RID,VISCODE,EXAMDATE,DIAGNOSIS\n1,bl,2006-01-02,7\n",
            "an unknown code",
        ),
    ],
)
def test_what_is_ambiguous_is_refused_by_name(name, text, message, tmp_path):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        read(tmp_path, "current/*")
