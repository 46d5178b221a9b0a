"""One analyte at a time: Welch's tests, detection limits, and the APOE protein by genotype."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import special

from adniflow.signatures.contrasts import Study
from adniflow.signatures.features import Labels, Values
from adniflow.signatures.tables import labelled
from adniflow.stats.demographics import demographics
from adniflow.stats.design import residuals
from adniflow.stats.multiplicity import benjamini_hochberg

GROUPS = ("control", "mci_other", "progressor", "ad", "case")
FEWEST_SHOWN, FEWEST_TESTED = 5, 4


def welch(values: Values, is_case: Labels) -> pd.DataFrame:
    """Return each column's mean `difference` (cases less controls), the same in standard
    deviations (`effect`), `t` and the two-sided `p`."""
    sides = [pd.DataFrame(values[rows]) for rows in (is_case, ~is_case)]
    one, other = (side.var() / side.count() for side in sides)
    difference = sides[0].mean() - sides[1].mean()
    t = difference / np.sqrt(one + other)
    parts = one**2 / (sides[0].count() - 1) + other**2 / (sides[1].count() - 1)
    p = 2 * special.stdtr((one + other) ** 2 / parts, -t.abs())
    effect = difference / np.sqrt((sides[0].var() + sides[1].var()) / 2)
    return pd.DataFrame(
        {"difference": difference, "effect": effect, "t": t, "p": p.mask(np.isinf(t), 0)}
    )


def beside_partner(values: Values, partner: Values, is_case: Labels) -> float:
    """Return the p-value of an analyte's difference between classes, adjusted for another."""
    known = ~np.isnan(values + partner)
    design = np.column_stack([np.ones(known.sum()), partner[known]])
    left, classes = residuals(np.column_stack([values, is_case])[known], design).T
    explained, freedom = (left @ classes) ** 2, known.sum() - 3
    if freedom < 1 or left @ left < 1e-20 * (values[known] @ values[known]) or not explained:
        return 1.0
    share = min(explained / ((left @ left) * (classes @ classes)), 1)
    return float(special.betainc(freedom / 2, 0.5, 1 - share))


def analyte_tests(study: Study) -> pd.DataFrame:
    """Welch's test of every analyte in every contrast; of changes, whether it is `stable`."""
    parts = {}
    for contrast in study.contrasts:
        sample = contrast.sample
        table = welch(sample.panel.values, sample.is_case)
        table.insert(0, "feature", study.names)
        table["q"] = benjamini_hochberg(table["p"])
        table["stable"] = sample.allowed(sample.is_case[None])[0] if contrast.of_changes else None
        parts[contrast.name,] = table.sort_values("p", kind="stable")
    return labelled(parts, ["contrast"])


def describe_groups(study: Study) -> pd.DataFrame:
    groups = study.people["group"]
    return demographics(study.people, groups, [name for name in GROUPS if name in set(groups)])


def compare_groups(study: Study) -> pd.DataFrame:
    """Welch's test of age and of MMSE between each two groups."""
    numbers = study.people.filter(["age", "mmse"]).select_dtypes("number")
    groups, parts = study.people["group"], {}
    for one, other in combinations([name for name in GROUPS if name in set(groups)], 2):
        both = groups.isin([one, other])
        table = welch(numbers[both].to_numpy(float), (groups[both] == other).to_numpy())
        parts[f"{one}_vs_{other}",] = table.assign(characteristic=numbers.columns)
    return labelled(parts, ["contrast"])[["contrast", "characteristic", "difference", "t", "p"]]


def undetectable(detection: pd.DataFrame) -> pd.DataFrame:
    """For each dropped analyte, the share undetectable by group, and a test of imbalance."""
    dropped = detection[~detection["kept"].astype(bool) & (detection["n"] > 0)]
    n, low = (
        dropped.pivot(index="feature", columns="group", values=name).astype(float)
        for name in ("n", "undetectable")
    )
    overall = low.sum(axis=1) / n.sum(axis=1)
    spread = (n * (low / n).sub(overall, axis=0) ** 2).sum(axis=1)
    statistic = spread / (overall * (1 - overall)).where(lambda x: x > 0)
    table = (low / n)[[name for name in GROUPS if name in n]].assign(overall=overall)
    table["p"] = special.chdtrc(n.count(axis=1) - 1, statistic)
    return table.assign(q=benjamini_hochberg(table["p"])).reset_index()


def apoe_by_genotype(study: Study) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the protein's mean by diagnosis and genotype, and ANOVA and Tukey's tests."""
    from scipy import stats  # slow to import

    means, tests = [], []
    for group, by_genotype in _apoe_levels(study):
        for genotype, x in by_genotype.items():
            shown = len(x) >= FEWEST_SHOWN
            summary = [x.mean(), x.std(), x.sem() * stats.t.ppf(0.975, len(x) - 1)]
            means.append([group, genotype, len(x), *(summary if shown else [np.nan] * 3)])
        tested = {name: x for name, x in by_genotype.items() if len(x) >= FEWEST_TESTED}
        if len(tested) > 1:
            tests.append([group, "ANOVA", "all", stats.f_oneway(*tested.values()).pvalue])
            tukey = stats.tukey_hsd(*tested.values()).pvalue
            for (i, one), (j, other) in combinations(enumerate(tested), 2):
                tests.append([group, "Tukey", f"{one} v {other}", tukey[i, j]])
    return (
        pd.DataFrame(means, columns=["group", "genotype", "n", "mean", "sd", "half_interval"]),
        pd.DataFrame(tests, columns=["group", "test", "genotypes", "p"]),
    )


def _apoe_levels(study: Study) -> Iterator[tuple[str, dict[str, pd.Series]]]:
    column = next((name for name in ("apoe", "apoe4") if name in study.people), None)
    if not (column and study.apoe):
        return
    protein = study.cohort.features.iloc[:, study.apoe[0]].dropna()
    people = study.people.loc[protein.index]
    genotypes = people[column].map(str, na_action="ignore")
    genotypes = genotypes if column == "apoe" else "apoe4 = " + genotypes
    groups = people["group"].replace({"mci_other": "mci", "progressor": "mci"})
    for group in ("control", "mci", "ad", "case", "all"):
        if (rows := (groups == group) | (group == "all")).any():
            yield group, dict(list(protein[rows].groupby(genotypes[rows])))
