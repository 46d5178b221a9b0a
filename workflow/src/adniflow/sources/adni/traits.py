"""What each of ADNI's tables says about a person. Every reader returns a row per RID."""

import pandas as pd

from adniflow.settings.export import MONTHS
from adniflow.sources.adni.codes import (
    AS_DOWNLOADED,
    clinical_date,
    clinical_number,
    clinical_text,
    decoded,
    read_rids,
    read_visit_codes,
)
from adniflow.tables.read import Table

_SEXES = {"M": "1|male|m", "F": "2|female|f"}
_ARMS = {"CN": "1|4|7", "LMCI": "2|5|8", "AD": "3|6|9", "EMCI": "10", "SMC": "11"}
_ENTRY_GROUPS = {"CN": "cn", "SMC": "smc", "EMCI": "emci", "LMCI": "lmci|mci", "AD": "ad"}


def read_demographics(table: Table) -> pd.DataFrame:
    rows = _personal(table)
    rows["born"] = _birth_months(table)
    screening = read_visit_codes(table)["visit"] == "sc"
    rows["screened"] = clinical_date(table, "VISDATE").where(screening)
    return _first_known(rows, table)


def read_merged(table: Table) -> pd.DataFrame:
    rows = _personal(table)
    rows["age"], rows["apoe4"] = clinical_number(table, "AGE"), clinical_number(table, "APOE4")
    rows["entry_group"] = decoded(table, "DX_bl", _ENTRY_GROUPS)
    at_baseline = clinical_number(table, "MMSE").where(clinical_text(table, "VISCODE") == "bl")
    rows["mmse"] = clinical_number(table, "MMSE_bl").fillna(at_baseline)
    return _first_known(rows.assign(enrolled=True), table)


def read_subjects(table: Table) -> pd.DataFrame:
    rows = pd.DataFrame(
        {"apoe": apoe_genotypes(table, "APOE"), "age": clinical_number(table, "AGE")}
    )
    rows["sex"], rows["education"] = decoded(table, "SEX", _SEXES), clinical_number(table, "EDUC")
    return rows.groupby(read_rids(table, "SUBJID")).first()


def read_apoe(table: Table) -> pd.DataFrame:
    genotype = apoe_genotypes(table, "GENOTYPE")
    if table.find("APGEN1"):
        one, other = (decoded(table, f"APGEN{i}", {a: a for a in "234"}) for i in (1, 2))
        genotype = genotype.fillna(_lower_first(one, other))
    return _first_known(genotype.to_frame("apoe"), table)


def read_mmse(table: Table) -> pd.DataFrame:
    visit = read_visit_codes(table)["visit"]
    rows = pd.DataFrame({"mmse": clinical_number(table, "MMSCORE").where(visit.isin(["sc", "bl"]))})
    rows["screened"] = clinical_date(table, "VISDATE", "EXAMDATE").where(visit == "sc")
    return _first_known(rows, table)


def read_arm(table: Table) -> pd.DataFrame:
    status = clinical_text(table, "ENROLLED")
    table = table.select(
        status.str.match(r"[123]$|randomi[sz]ed|enrolled") | (not table.find("ENROLLED"))
    )
    arm = clinical_text(table, "ARM")
    if arm.dropna().str.isdigit().all():
        group = decoded(table, "ARM", _ARMS)
    else:  # ADNIMERGE2 spells the arms out
        label = arm.str.extract(r"^(nl|cn|smc|emci|lmci|mci|ad)\b")[0].str.upper()
        group = label.replace({"NL": "CN", "MCI": "LMCI"})
    return _first_known(pd.DataFrame({"entry_group": group, "enrolled": True}), table)


def apoe_genotypes(table: Table, column: str) -> pd.Series:
    """Read "3/4", "34" or "e3/e4" as "3/4"."""
    text = clinical_text(table, column)
    alleles = text.str.extract(r"^[eε]?([234])[/|]?[eε]?([234])$")
    problem = "not an APOE genotype; a spreadsheet turns 3/4 into a date such as 4-Mar"
    table.forbid(text.notna() & alleles[0].isna(), column, problem, AS_DOWNLOADED)
    return _lower_first(alleles[0], alleles[1])


def _lower_first(one: pd.Series, other: pd.Series) -> pd.Series:
    return (one + "/" + other).where(one <= other, other + "/" + one)


def _personal(table: Table) -> pd.DataFrame:
    race, ethnicity = clinical_text(table, "PTRACCAT"), clinical_text(table, "PTETHCAT")
    white = race.str.fullmatch("5|white") & ethnicity.str.fullmatch("2|not hisp.*")
    return pd.DataFrame(
        {
            "sex": decoded(table, "PTGENDER", _SEXES),
            "education": clinical_number(table, "PTEDUCAT"),
            "white_not_hispanic": white.astype(float).where(race.notna()),
        }
    )


def _birth_months(table: Table) -> pd.Series:
    """Return the first day of the month of birth, or mid-year where only the year is given."""

    def year_in(text: pd.Series) -> pd.Series:
        short = 1900 + text.str.extract(r"[/. -](\d\d)$")[0].astype(float)
        return text.str.extract(r"(19\d\d)")[0].astype(float).fillna(short)

    written = clinical_text(table, "PTDOB")
    year = year_in(clinical_text(table, "PTDOBYY")).fillna(year_in(written))
    # A spreadsheet may have added the 1st as the day, before or after the month.
    rest = written.str.replace(r"19\d\d|(?<=[/.-])[2-9]\d$| \d+:.*", "", regex=True)
    numbered = rest.str.extract(r"(\d+)\D*(\d+)?").astype(float).max(axis="columns")
    named = written.str.extract(f"({'|'.join(MONTHS)})")[0].map(
        dict(zip(MONTHS, range(1, 13), strict=True))
    )
    month = clinical_number(table, "PTDOBMM").fillna(named).fillna(numbered).fillna(7)
    table.forbid(
        ~month.between(1, 12), table.find("PTDOB") or "PTDOBMM", "not a month", AS_DOWNLOADED
    )
    return pd.to_datetime(pd.DataFrame({"year": year, "month": month, "day": 1}), errors="coerce")


def _first_known(rows: pd.DataFrame, table: Table) -> pd.DataFrame:
    """Take each trait from the earliest row that has it: the entry phase's screening."""
    phases = {"adni1": 1, "adnigo": 2, "adni2": 3, "adni3": 4, "adni4": 5}
    order = pd.DataFrame(
        {
            "phase": clinical_text(table, "PHASE", "COLPROT").map(phases),
            "later": read_visit_codes(table)["visit"] != "sc",
        }
    ).sort_values(["phase", "later"])
    return rows.loc[order.index].groupby(read_rids(table)).first()
