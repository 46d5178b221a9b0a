"""The paper's simulations: power against rotation tests, and the error rate under the null."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

from adniflow.enrichment.proteins import ProteinTest
from adniflow.enrichment.rotation import rotation_tests
from adniflow.enrichment.sets import ALPHA, filter_sets, published_sets
from adniflow.stats.design import standardise
from adniflow.stats.draws import Draws

PEOPLE, GENES, SETS, CAUSAL, SMALLEST = 152, 142, 20, 3, 4
NULL = "no effect"
SCENARIOS = ("normal", "exponential", "t5", NULL)
METHODS = {
    "gslrt": "gsLRT",
    "roast_mean": "ROAST, mean |z|",
    "roast_msq": "ROAST, mean z²",
    "romer_style": "romer-style ranks",
}
THRESHOLDS = np.geomspace(0.005, 1, 50)


def run_trials(draws: Draws, permutations: int) -> pd.DataFrame:
    """Simulate a data set per draw. The scenarios take turns."""
    tables = []
    for index, rng in zip(draws.indices, draws, strict=True):
        trial, scenario = divmod(index, len(SCENARIOS))
        tables.append(_trial(SCENARIOS[scenario], permutations, rng).assign(trial=trial + 1))
    return pd.concat(tables or [pd.DataFrame()]).reindex(
        columns=["scenario", "trial", "size", "causal", *METHODS]
    )


def _trial(scenario: str, permutations: int, rng: np.random.Generator) -> pd.DataFrame:
    """Simulate one data set. Returns a row per set: its size, whether causal, and its p-values."""
    sizes = rng.multinomial(GENES, (shares := rng.random(SETS)) / shares.sum())
    sizes = sizes[sizes >= SMALLEST]
    owner = np.repeat(np.arange(len(sizes)), sizes)
    covariates = np.hstack([rng.normal(size=(PEOPLE, 3)), rng.integers(0, 2, (PEOPLE, 3))])
    if scenario == NULL:
        values, causal, risk = rng.normal(size=(PEOPLE, len(owner))), np.empty(0, int), 0.2
    else:
        values = standardise(np.hstack([_one_set(scenario, size, rng) for size in sizes]))
        causal = rng.choice(len(sizes), CAUSAL, replace=False)
        causes = np.hstack([covariates, values[:, np.isin(owner, causal)]])
        risk = special.expit(causes @ rng.normal(size=causes.shape[1]))
    proteins = pd.DataFrame(values).rename(columns=str)
    data = proteins, pd.Series(rng.random(PEOPLE) < risk, dtype=float), pd.DataFrame(covariates)
    named = {str(index): proteins.columns[owner == index] for index in range(len(sizes))}
    sets, test = filter_sets(named, proteins.columns, SMALLEST, GENES), ProteinTest(*data)
    shuffles = rng.permuted(np.tile(np.arange(PEOPLE, dtype=np.int32), (permutations, 1)), axis=1)
    return rotation_tests(*data, sets, permutations, rng).assign(
        scenario=scenario,
        causal=np.isin(np.arange(len(sizes)), causal),
        gslrt=published_sets(sets, test.observed(), [test.shuffled(shuffles)])["p"],
    )


def roc_curves(trials: pd.DataFrame) -> pd.DataFrame:
    """Return true and false positive rates, averaged over trials, at each threshold."""
    curves = []
    for scenario, rows in trials[trials["scenario"] != NULL].groupby("scenario", sort=False):
        for method, name in METHODS.items():
            rates = _rates(rows, method, THRESHOLDS).groupby("causal").mean()
            columns = {"threshold": THRESHOLDS, "fpr": rates.loc[False], "tpr": rates.loc[True]}
            curves.append(pd.DataFrame({"scenario": scenario, "method": name, **columns}))
    return pd.concat(curves, ignore_index=True)


def power_summary(trials: pd.DataFrame, curves: pd.DataFrame) -> pd.DataFrame:
    """Return each method's rates at 0.05 with their standard errors, and the area of its curve."""
    rows, columns = [], {name: method for method, name in METHODS.items()}
    for (scenario, name), curve in curves.groupby(["scenario", "method"], sort=False):
        rates = _rates(trials[trials["scenario"] == scenario], columns[name], np.array([ALPHA]))
        false, true = rates[0].groupby("causal").agg(["mean", "sem"]).to_numpy()
        area = np.trapezoid([0, *curve["tpr"]], [0, *curve["fpr"]])
        rows.append((scenario, name, *true, *false, area))
    return pd.DataFrame(
        rows, columns=["scenario", "method", "tpr", "tpr_se", "fpr", "fpr_se", "auc"]
    )


def null_summary(trials: pd.DataFrame) -> pd.DataFrame:
    """Return gsLRT's false-positive rate, and the correlation of set size with -log10 p."""
    rows = trials[trials["scenario"] == NULL]
    rate, tests = (rows["gslrt"] <= ALPHA).mean(), len(rows)
    correlation = rows["size"].corr(-np.log10(rows["gslrt"]))
    low, high = np.tanh(np.arctanh(correlation) + np.array([-1.96, 1.96]) / np.sqrt(tests - 3))
    columns = ["tests", "fpr", "fpr_se", "correlation", "low", "high"]
    error = np.sqrt(rate * (1 - rate) / tests)
    return pd.DataFrame([(tests, rate, error, correlation, low, high)], columns=columns)


def _rates(rows: pd.DataFrame, method: str, thresholds: NDArray[np.float64]) -> pd.DataFrame:
    called = pd.DataFrame(rows[[method]].to_numpy() <= thresholds, index=rows.index)
    return called.groupby([rows["causal"], rows["trial"]]).mean()


def _one_set(scenario: str, size: int, rng: np.random.Generator) -> NDArray[np.float64]:
    """Draw genes whose covariance is inverse-Wishart about an equal correlation."""
    scale = np.where(np.eye(size), 1, rng.random())
    roots = rng.normal(size=(2 * size, size)) @ np.linalg.inv(np.linalg.cholesky(scale))
    shape = (PEOPLE, size)
    if scenario == "exponential":
        noise = rng.exponential(size=shape) - 1
    else:
        noise = rng.standard_t(5, shape) if scenario == "t5" else rng.normal(size=shape)
    return noise @ np.linalg.cholesky(np.linalg.inv(roots.T @ roots)).T
