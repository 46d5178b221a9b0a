"""What the study found, in the tables that the report gathers."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import special

from adniflow.enrichment.proteins import MAIN
from adniflow.enrichment.sets import ALPHA

MODERATE_SHIFT = 0.5  # SDs in each member of a set
Tables = Mapping[str, pd.DataFrame]


def counts(published: pd.DataFrame, validated: pd.DataFrame) -> pd.DataFrame:
    """Count the sets that each rule calls, beside the count that chance gives an unadjusted p."""
    both = published.merge(validated, on=["test", "set"], suffixes=("_published", ""))
    calls = {
        "sets": True,
        "chi_square": both["p_chisq"] <= ALPHA,
        "published": both["p_published"] <= ALPHA,
        "expected_by_chance": ALPHA,
        "validated": both["p"] <= ALPHA,
        "by_q": both["q"] <= ALPHA,
        "by_p_fwer": both["p_fwer"] <= ALPHA,
        "findings": (both["p_fwer"] <= ALPHA) & (both["group"] == both["set"]),
    }
    return both[["test"]].assign(**calls).groupby("test", sort=False).sum().reset_index()


def groups(validated: pd.DataFrame) -> pd.DataFrame:
    """Return a row per group of overlapping sets: its leader, and the sets that repeat it."""
    repeats = validated[validated["group"] != validated["set"]].groupby(["test", "group"])["set"]
    others = repeats.agg(repeats="size", repeated_by=";".join)
    leaders = validated[validated["group"] == validated["set"]].join(others, on=["test", "group"])
    leaders["repeats"] = leaders["repeats"].fillna(0).astype(int)
    return leaders.drop(columns=["score", "z", "group"])


def findings(published: pd.DataFrame, validated: pd.DataFrame) -> pd.DataFrame:
    """List the sets that the paper's rule calls, and the leaders that pass the family-wise test."""
    leaders = validated[validated["group"] == validated["set"]]
    rows = pd.concat(
        [
            published.assign(standing="published"),
            leaders.assign(standing="validated", p=leaders["p_fwer"]),
        ],
        ignore_index=True,
    ).query(f"p <= {ALPHA}")
    main = rows["test"] == MAIN
    return rows.assign(
        kind=np.where(main, "gene set", "gene set, interaction"),
        finding=rows["set"].where(main, rows["set"] + " x " + rows["test"]),
        genes=rows["members"],
    )[["standing", "kind", "finding", "genes", "p"]]


def evidence(proteins: pd.DataFrame, found: pd.DataFrame) -> pd.DataFrame:
    """Return each protein's own main-effect p, and whether a set that was found holds it."""
    main = proteins[proteins["test"] == MAIN]
    table = pd.DataFrame({"gene": main["protein"], "p": main["p"]})
    for standing in ("published", "validated"):
        lists = found.loc[found["standing"] == standing, "genes"]
        table[standing] = table["gene"].isin({gene for text in lists for gene in text.split(";")})
    return table


def detectable_shift(outcome: pd.Series, sets: int, size: int = 5) -> float:
    """Return the shift (in SDs) of `size` independent members that is found with 80% power
    at Bonferroni's level, by the noncentral chi-square."""
    needed = special.chndtrinc(special.chdtri(size, ALPHA / sets), size, 0.2)
    return float(np.sqrt(needed / size / (len(outcome) * outcome.var(ddof=0))))


def verdict(outcome: pd.Series, counted: pd.DataFrame, permutations: int) -> pd.DataFrame:
    """Judge the main effect."""
    main = counted[counted["test"] == MAIN].iloc[0]
    shift = detectable_shift(outcome, main["sets"])
    if main["by_p_fwer"]:
        word = "supported"
    elif shift > MODERATE_SHIFT or (permutations + 1) * ALPHA < 1:
        word = "too little power to tell"
    else:
        word = "not supported"
    row = {
        "people": len(outcome),
        "published": f"Sets with an unadjusted p of 0.05 or less: {main['published']} of "
        f"{main['sets']}, where chance alone gives about {main['expected_by_chance']:.0f}.",
        "validated": f"Sets that pass the family-wise test: {main['by_p_fwer']}; distinct "
        f"findings among them: {main['findings']}.",
        "verdict": word,
        "rule": "Supported if a set's main effect has a family-wise p of 0.05 or less. Otherwise "
        "there is too little power with under 19 permutations, or if five independent proteins "
        f"must each shift by over {MODERATE_SHIFT} SD to be found four times in five "
        f"(here {shift:.2f} SD).",
    }
    return pd.DataFrame([row])


def numbers(outcome: pd.Series, tables: Tables, paper: pd.DataFrame) -> pd.DataFrame:
    """Return this run's value of each of the paper's quantities that it has."""
    sets, proteins = tables["published"], tables["proteins"]
    main = sets[sets["test"] == MAIN]
    values: dict[str, object] = {
        "People": len(outcome),
        "Controls": (outcome == 0).sum(),
        "Cases": (outcome == 1).sum(),
        "Proteins": proteins["protein"].nunique(),
        "Gene sets": len(main),
    }
    for test, name, size, p in sets[["test", "set", "size", "p"]].to_numpy():
        values[f"p of {name}, {test.casefold()}"], values[f"Members of {name}"] = f"{p:.4g}", size
    for test, rows in sets.groupby("test"):
        values[f"Sets with p below 0.05, {str(test).casefold()}"] = (rows["p"] < ALPHA).sum()
    for test, rows in proteins.groupby("test"):
        top = rows.nlargest(7, "statistic")["protein"]
        values[f"Leading proteins, {str(test).casefold()}"] = ", ".join(top)
    if "species_sets" in tables:
        shared, mouse = tables["species_sets"], tables["species_proteins"]
        values["Mice"], values["Sets shared with mice"] = mouse["n_mouse"].max(), len(shared)
        values["Leading proteins, mice"] = ", ".join(
            mouse.nlargest(4, "statistic_mouse")["protein"]
        )
    if "null" in tables:
        null = tables["null"].iloc[0]
        values["False-positive rate with no effect"] = f"{null['fpr']:.4f}"
        values["Correlation of set size with -log10 p"] = (
            f"{null['correlation']:.3f} ({null['low']:.3f} to {null['high']:.3f})"
        )
    rows = [(name, values[name]) for name in paper["quantity"] if name in values]
    return pd.DataFrame(rows, columns=["quantity", "value"])
