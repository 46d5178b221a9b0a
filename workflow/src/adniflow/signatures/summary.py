"""What the study tells the report: its verdict, findings, evidence by gene, and numbers."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from adniflow.signatures.contrasts import WITHOUT_APOE, Study
from adniflow.signatures.features import Features, Sample
from adniflow.signatures.tables import KEY, members_of
from adniflow.signatures.univariate import beside_partner
from adniflow.stats.multiplicity import benjamini_hochberg

LEVEL, USEFUL_MCC = 0.05, 0.3
_LISTED_P = 0.01  # the paper lists analytes below it
RULE = (
    f"Supported if a signature of the main contrast has a nested MCC above 0 and beats shuffled "
    f"labels at a family-wise p of {LEVEL} or less. Otherwise there is too little power if the "
    f"permutations are too few to reach that level, or the people too few to rule out an MCC of "
    f"{USEFUL_MCC}."
)

Tables = Mapping[str, pd.DataFrame]


def verdict(study: Study, accuracy: pd.DataFrame, permutations: int) -> pd.DataFrame:
    main = accuracy[accuracy["contrast"] == study.main.name]
    claimed = main.loc[main["mcc_published"].idxmax()]
    held = main[_holds(main)]
    best = (held if len(held) else main).sort_values("mcc_nested", kind="stable").iloc[-1]
    # Calling everyone one class has an interval of no width, however few the people.
    highest = max(main["mcc_high"].max(), 1.96 / np.sqrt(len(study.main.rows)))
    weak = 1 / (1 + permutations) > LEVEL or highest >= USEFUL_MCC
    unsupported = "too little power to tell" if weak else "not supported"
    published = (
        f"Chosen on everyone, a signature of {claimed['features']} (k = {claimed['k']}) has a "
        f"cross-validated MCC of {claimed['mcc_published']:.2f}; nested, it is "
        f"{claimed['mcc_nested']:.2f}."
    )
    row = {
        "people": len(study.main.rows),
        "published": published if main["k"].any() else "No feature passes the entropy filter.",
        "validated": (
            f"With features chosen inside each fold, the best family ({best['features']}) has "
            "an MCC of "
            f"{best['mcc_nested']:.2f} (95% interval {best['mcc_low']:.2f} to "
            f"{best['mcc_high']:.2f}; family-wise p = {best['p_fwer']:.2g})."
        ),
        "verdict": "supported" if len(held) else unsupported,
        "rule": RULE,
    }
    return pd.DataFrame([row])


def findings(study: Study, tables: Tables) -> pd.DataFrame:
    """Signatures and single analytes of the primary contrasts.

    A signature that holds up still has idle members, so its validated genes are only those with
    evidence of their own.
    """
    primary, genes = {contrast.name: contrast for contrast in study.primary}, study.analytes["gene"]

    def joined(analytes: "pd.Index | list[str]") -> str:
        return ";".join(sorted(set(genes.reindex(analytes).dropna())))

    rows, tests = [], _primary_tests(study, tables["tests"])
    accuracy = tables["accuracy"].query("contrast in @primary and k > 0")
    for row, holds in zip(accuracy.itertuples(), _holds(accuracy), strict=True):
        members = members_of(tables["members"], study.names, row.contrast, row.features)
        name = f"{row.contrast}: {row.features}"
        rows.append(("published", "signature", name, joined(study.names[members.analytes]), np.nan))
        if holds and (row.contrast == study.main.name or row.q <= LEVEL):
            alone = tests["feature"][(tests["contrast"] == row.contrast) & (tests["q"] < LEVEL)]
            core = list(study.names[members.analytes].intersection(alone))
            core += list(study.names[_working_in_pairs(members, primary[row.contrast].sample)])
            rows.append(("validated", "signature", name, joined(core), row.p_fwer))
    for standing, column, level in (("published", "p", _LISTED_P), ("validated", "q", LEVEL)):
        for row in tests[tests[column] < level].itertuples():
            name = f"{row.contrast}: {row.feature}"
            rows.append((standing, "analyte", name, joined([row.feature]), getattr(row, column)))
    return pd.DataFrame(rows, columns=["standing", "kind", "finding", "genes", "p"])


def evidence(study: Study, tests: pd.DataFrame, found: pd.DataFrame) -> pd.DataFrame:
    """`p` is a gene's least q over the Welch tests of the primary contrasts."""
    tests = _primary_tests(study, tests)
    least = tests.groupby(tests["feature"].map(study.analytes["gene"]))["q"].min()
    table = least.rename_axis("gene").reset_index(name="p")
    for standing in ("published", "validated"):
        named = ";".join(found.loc[found["standing"] == standing, "genes"]).split(";")
        table[standing] = table["gene"].isin(named)
    return table


def numbers(study: Study, tables: Tables, wanted: pd.Series) -> pd.DataFrame:
    """Return this run's value of each `wanted` quantity that it has."""
    values = dict(_quantities(study, tables))
    table = pd.DataFrame({"quantity": wanted, "value": wanted.map(values)})
    return table.dropna().drop_duplicates("quantity")


def _holds(accuracy: pd.DataFrame) -> pd.Series:
    return (accuracy["p_fwer"] <= LEVEL) & (accuracy["mcc_nested"] > 0)


def _working_in_pairs(members: Features, sample: Sample) -> list[int]:
    """The analytes that differ beside their partners, by Bonferroni over every possible pair."""
    values, count = sample.panel.values.T, len(sample.panel.names)
    pairs = [(i, j) for i, j in zip(members.first, members.second, strict=True) if i != j]
    return [
        one
        for pair in pairs
        for one, other in (pair, pair[::-1])
        if beside_partner(values[one], values[other], sample.is_case) * count**2 < LEVEL
    ]


def _primary_tests(study: Study, tests: pd.DataFrame) -> pd.DataFrame:
    """With q over all of them."""
    tests = tests[tests["contrast"].isin([contrast.name for contrast in study.primary])]
    return tests.assign(q=benjamini_hochberg(tests["p"]))


def _quantities(study: Study, tables: Tables) -> Iterator[tuple[str, float]]:
    for group, people in study.people.groupby("group"):
        yield f"people in {group}", len(people)
        for column, label in (("age", "mean age"), ("mmse", "mean MMSE")):
            if column in people and pd.api.types.is_numeric_dtype(people[column]):
                yield f"{label} in {group}", people[column].mean()
    yield "analytes kept", len(study.names)
    yield "analytes dropped", len(study.analytes) - len(study.names)
    ray = tables["known"].query("list == 'ray_2007'")
    for status in ("detectable", "undetectable", "not assayed"):
        yield f"Ray's proteins {status}", (ray["status"] == status).sum()
    for contrast, tests in tables["tests"].groupby("contrast"):
        yield f"{contrast}: least p", tests["p"].min()
        yield f"{contrast}: analytes with p < 0.05", (tests["p"] < 0.05).sum()
        yield f"{contrast}: stable analytes", tests["stable"].isin([True, "True"]).sum()
        for p in tests["p"][tests["feature"].isin(study.names[list(study.apoe)])]:
            yield f"{contrast}: p of APOE", p
    passing = tables["filter"].groupby(KEY)["mcc"].agg(["size", "max"])
    for row in tables["signatures"].join(passing, KEY).fillna({"size": 0}).itertuples():
        name = f"{row.contrast}, {row.features}"
        yield from (
            (f"{row.contrast}: {side}", getattr(row, side)) for side in ("controls", "cases")
        )
        yield f"{name}: passing", row.size
        yield f"{name}: passing after pruning", row.passing
        yield f"{name}: best single MCC", row.max
        yield f"{name}: k", row.k
        yield f"{name}: analytes used", row.analytes
    for row in tables["evaluations"].itertuples():
        on = row.sample.removeprefix(row.contrast.removesuffix(WITHOUT_APOE)).strip("_") or "all"
        name = f"{row.contrast}, {row.features}, {row.protocol} on {on}"
        yield f"{name}: MCC", row.mcc_published
        yield f"{name}: sensitivity %", 100 * row.sensitivity_published
        yield f"{name}: specificity %", 100 * row.specificity_published
