"""What the network test would have found, had it been there."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from adniflow.rare_variants.network import Network
from adniflow.rare_variants.null import NullModel
from adniflow.rare_variants.permutation import LEVEL, Calibration, NetworkTest
from adniflow.stats.draws import Draws

ENOUGH = 0.8
_HUB_SHARE, _FEWEST_HUBS = 0.01, 5
_SD_PER_LOG_ODDS = math.sqrt(3) / math.pi


def hubs_of(network: Network) -> np.ndarray:
    """Return the best-connected 1% of the genes."""
    count = max(math.ceil(_HUB_SHARE * len(network.genes)), _FEWEST_HUBS)
    hubs = np.argsort(-network.degree, kind="stable")[:count]
    return hubs[network.degree[hubs] > 0]


def planted_outcome(
    test: NetworkTest, genes: np.ndarray, odds_ratio: float, rng: np.random.Generator
) -> np.ndarray:
    """Draw an outcome whose odds rise by `odds_ratio` for each of `genes` that a person carries.

    A continuous outcome rises by the matching number of residual SDs.
    """
    null, carried = test.null, (test.marks[:, genes] > 0).sum(axis=1)
    unit = 1 if null.logistic else _SD_PER_LOG_ODDS * np.sqrt(null.variance)
    return null.draw([rng], math.log(odds_ratio) * unit * carried)[0]


def power_curve(
    test: NetworkTest,
    calibration: Calibration,
    network: Network,
    odds_ratios: Sequence[float],
    draws: Draws,
) -> pd.DataFrame:
    """Plant each odds ratio in the neighbours of a random hub, once per draw.

    The genotypes, covariates and number of cases are the cohort's own.
    """
    rows, hubs = [], hubs_of(network)
    for odds_ratio in sorted(odds_ratios):
        planted, residuals = [], []
        for rng in draws:
            planted.append(hub := rng.choice(hubs))
            outcome = planted_outcome(test, network.neighbours(hub), odds_ratio, rng)
            residuals.append(NullModel.fit(outcome, test.null.basis).residual)
        # The calibration holds for residuals of the observed length.
        lengths = np.linalg.norm(residuals, axis=1, keepdims=True).clip(1e-200)
        statistics = test.statistics(residuals / lengths * np.linalg.norm(test.null.residual))
        found = list(zip(calibration.p_fwer(statistics) <= LEVEL, planted, strict=True))
        rows.append(
            {
                "odds_ratio": odds_ratio,
                "shift_sd": None if test.null.logistic else math.log(odds_ratio) * _SD_PER_LOG_ODDS,
                "power_hub": np.mean([row[hub] for row, hub in found]),
                "power_near": np.mean(
                    [row[hub] or row[network.neighbours(hub)].any() for row, hub in found]
                ),
                "replicates": len(draws),
                "median_degree": np.median(network.degree[planted]),
            }
        )
    return pd.DataFrame(rows)


def detectable(curve: pd.DataFrame) -> float:
    """Return the smallest odds ratio at which the hub or a neighbour is found often enough."""
    return float(curve["odds_ratio"][curve["power_near"] >= ENOUGH].min())
