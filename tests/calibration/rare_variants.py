"""Error rates and power of the rare-variant study: python -m tests.calibration.rare_variants"""

import sys
from dataclasses import replace

import numpy as np
import pandas as pd

from adniflow.rare_variants.permutation import LEVEL, NetworkTest, null_draws
from adniflow.rare_variants.power import power_curve
from adniflow.stats.draws import Draws
from tests.rare_variants.invented import SETTINGS, confounded, random_network


def error_rates(people, genes, runs, permutations, **cohort):
    """The share of confounded null cohorts in which each test finds a gene."""
    network, found = random_network(np.random.default_rng(0), genes, 10), []
    for run, rng in enumerate(Draws(1, "null cohorts", range(runs))):
        marked, sample = confounded(rng, network, people, **cohort)
        blind = replace(sample, covariates=sample.covariates[[]])
        tests = {"unsigned": (sample, False), "signed": (sample, True)}
        tests |= {"covariates left out": (blind, False)} if run < 20 else {}
        draws = null_draws(run, permutations)
        found.append(
            {
                name: NetworkTest.of(marked, own, 0.5).run(draws, signed)[0]["p_fwer"].min()
                <= LEVEL
                for name, (own, signed) in tests.items()
            }
        )
    return pd.DataFrame(found, dtype=float).mean()


def errors():
    cases = {
        "439 people, half cases": (439, {}),
        "439 people, a fifth cases": (439, {"intercept": -1.8}),
        "439 people, skewed trait": (439, {"binary": False}),
        "100 people, half cases": (100, {}),
        "2,000 people, half cases": (2000, {}),
    }
    rates = {name: error_rates(n, 1000, 1000, 99, **more) for name, (n, more) in cases.items()}
    return pd.DataFrame(rates).T


def selections():
    """Genes selected from pure noise, at ADNI's size."""
    network, rows = random_network(np.random.default_rng(0), 13_310), []
    for rng in Draws(1, "noise", range(20)):
        marked, sample = confounded(rng, network, 439)
        outcome = rng.permutation(sample.outcome)
        for direction in ("invert_protectives", "none"):
            signed = marked.signed(outcome, direction)
            table = signed.select(signed.scores(SETTINGS), outcome, SETTINGS, 1)[0]
            rows.append((direction, table["selected"].sum(), table["selected"].any()))
    return pd.DataFrame(rows, columns=["direction", "genes", "runs"]).groupby("direction").mean()


def power():
    rng, curves = np.random.default_rng(0), {}
    for people, genes in ((439, 13_310), (10_186, 16_298)):
        network = random_network(rng, genes)
        test = NetworkTest.of(*confounded(rng, network, people), 0.5)
        calibration, draws = test.run(null_draws(1, 999))[1], Draws(1, "power", range(200))
        curves[people] = power_curve(test, calibration, network, [1.1, 1.25, 1.5, 2, 3, 5], draws)
    return pd.concat(curves)


if __name__ == "__main__":
    for study in (errors, selections, power):
        if study.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(study().to_string(), flush=True)
