"""Error rates and power of the gene-set tests: `python -m tests.calibration.enrichment`."""

import sys

import numpy as np
import pandas as pd
from scipy.special import expit

from adniflow.enrichment import ProteinTest, filter_sets, published_sets, validated_sets
from adniflow.sources.gene_sets import read_gene_sets
from adniflow.stats.draws import generator
from tests.support import shared

PEOPLE, PROTEINS = 152, 10


def cohort(rng, shared_part=0.0, on_age=0.0, women=0.0, effect=0.0, curve=0.0, gaps=None):
    """Ten proteins with correlation `shared_part` (perhaps by sex) given their loading on age."""
    age, sex, apoe = rng.normal(size=PEOPLE), *rng.integers(0, 2, (2, PEOPLE))
    share = np.broadcast_to(shared_part, 2)[sex][:, None]
    noise = np.sqrt(share) * rng.normal(size=(PEOPLE, 1))
    noise = noise + np.sqrt(1 - share) * rng.normal(size=(PEOPLE, PROTEINS))
    loading = np.resize(on_age, PROTEINS)
    values = age[:, None] * loading + np.sqrt(1 - loading**2) * noise + women * sex[:, None]
    risk = -0.9 + 0.6 * age + 0.3 * sex + apoe + curve * (age**2 - 1) + effect * noise.sum(axis=1)
    outcome = (rng.random(PEOPLE) < expit(risk)).astype(float)
    chance = {
        None: 0.0,
        "at random": 0.2,
        "in cases": 0.05 + 0.3 * outcome[:, None],
        "low values": 0.8 * (values < np.quantile(values, 0.25, axis=0)),
    }[gaps]
    values[rng.random(values.shape) < chance] = np.nan
    covariates = pd.DataFrame({"age": age, "sex": sex, "apoe": apoe})
    return pd.DataFrame(values).rename(columns=str), pd.Series(outcome), covariates


# name: (test, how the cohort is made). The shared correlation is given for (men, women).
NULLS = {
    "main: correlation 0.5": ("main", {"shared_part": 0.5}),
    "main: all correlate 0.7 with age": ("main", {"on_age": 0.7}),
    "main: age loadings ±0.63, partial correlation 0.8": (
        "main",
        {"on_age": (0.63, -0.63), "shared_part": 0.8},
    ),
    "sex: correlation 0.5, real main effects": ("sex", {"shared_part": 0.5, "effect": 0.1}),
    "sex: correlation 0.1 in women, 0.7 in men": ("sex", {"shared_part": (0.7, 0.1)}),
    "sex: correlation 0.7 in women, 0.1 in men": ("sex", {"shared_part": (0.1, 0.7)}),
    "sex: 1 SD higher in women": ("sex", {"women": 1.0}),
    "age: correlation 0.5 with age, curved risk": ("age", {"on_age": 0.5, "curve": 0.6}),
    **{
        f"{test}: correlation 0.5, gaps {gaps}": (
            test,
            {"shared_part": 0.5, "on_age": 0.5, "gaps": gaps, "effect": 0.1 * (test == "sex")},
        )
        for test in ("main", "sex")
        for gaps in ("at random", "in cases", "low values")
    },
}
POWER = {"POWER, main: all correlate 0.7 with age": ("main", {"on_age": 0.7, "effect": 0.2})}


def both_tests(test, sets, rng, permutations=99):
    order = np.tile(np.arange(len(test.outcome), dtype=np.int32), (permutations, 1))
    shuffles, fair = rng.permuted(order, axis=1), test.validated()
    published = published_sets(sets, test.observed(), [test.shuffled(shuffles)])
    return published, validated_sets(sets, fair.observed(), [fair.shuffled(shuffles)])


def rates(name, repeats, permutations=99):
    """Return how often the chi-square, the published and the validated test reject."""
    (test, options), calls = (NULLS | POWER)[name], []
    sets = filter_sets({"all": map(str, range(PROTEINS))}, list(map(str, range(PROTEINS))))
    for repeat in range(repeats):
        rng = generator(1, name, repeat)
        model = ProteinTest(*cohort(rng, **options), test)
        published, validated = both_tests(model, sets, rng, permutations)
        calls.append([published["p_chisq"][0], published["p"][0], validated["p"][0]])
    return (np.array(calls) <= 0.05).mean(axis=0)


def real_panel(test, repeats):
    """Yield the rates per set, and of any call among all sets, with an invented outcome."""
    data = pd.read_csv(shared("reference/enrichment/csf_input.csv"))
    sets = filter_sets(read_gene_sets([shared("reference/enrichment/csf_sets.gmt")]), data.columns)
    each, any_call = [], []
    for repeat in range(repeats):
        rng = generator(1, f"real {test}", repeat)
        rows = data.sample(PEOPLE, random_state=rng)
        outcome = rng.random(PEOPLE) < expit(0.08 * (rows["age"] - 80) + rows["apoe4"])
        model = ProteinTest(rows.iloc[:, 5:], outcome, rows.iloc[:, 2:5], test)
        published, validated = both_tests(model, sets, rng)
        each.append(
            np.mean(
                [published["p_chisq"] <= 0.05, published["p"] <= 0.05, validated["p"] <= 0.05],
                axis=1,
            )
        )
        least = published["q_chisq"].min(), published["p"].min(), validated["p_fwer"].min()
        any_call.append(np.array(least) <= 0.05)
    yield f"{test}: real CSF panel, per set", repeats, *np.mean(each, axis=0)
    yield f"{test}: real CSF panel, any of 788 sets", repeats, *np.mean(any_call, axis=0)


if __name__ == "__main__":
    repeats = int(sys.argv[1]) if sys.argv[1:] else 1000
    rows = [(name, repeats, *rates(name, repeats)) for name in NULLS | POWER]
    rows += [row for test in ("main", "sex") for row in real_panel(test, repeats // 4)]
    table = pd.DataFrame(
        rows, columns=["scenario", "data sets", "chi-square", "published", "validated"]
    )
    print(table.to_markdown(index=False, floatfmt=".3f"))
