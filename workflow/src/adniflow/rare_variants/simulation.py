"""The paper's simulation: does a hub without variants pick up its neighbours' difference?"""

from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd
from scipy.stats import mannwhitneyu

from adniflow.rare_variants.network import Network, prepare_network
from adniflow.rare_variants.propagation import propagate, quantile_normalise
from adniflow.rare_variants.regression import SMALLEST_P
from adniflow.rare_variants.scoring import Settings
from adniflow.stats.draws import generator
from adniflow.tables.genetics import EdgeList

SCENARIOS = {"first": [1], "second": [2], "both": [1, 2]}  # the carriers' distances from the hub
_FIRST, _SECOND = 100, 200  # neighbours, at most
_COLUMNS = [
    "hub", "varied", "alpha", "top_percent", "quantile", "scenario", "control_frequency",
    "case_frequency", "p", "p_bonferroni",
]  # fmt: skip


def simulate_hub(edges: EdgeList, network: Network, settings: Settings, seed: int) -> pd.DataFrame:
    """Test the score of the best-connected gene, for every pair of carrier frequencies.

    Each setting is varied in turn, on the same invented people.
    """
    grid, rng = settings["simulation"], generator(seed, "hub simulation")
    hub = int(network.degree.argmax())
    places, steps = _surroundings(network, hub, rng)
    local, at = network.subset(places), int(np.searchsorted(places, hub))
    frequencies = np.array(grid["frequencies"])
    shape = (2, len(frequencies), grid["people"], len(places))  # controls, then cases
    marks = {
        scenario: (rng.random(shape) < frequencies[:, None, None]) & np.isin(steps, distances)
        for scenario, distances in SCENARIOS.items()
    }
    pairs, rows = list(product(range(len(frequencies)), repeat=2)), []
    for setting, variant in _variants(edges, network, local, settings):
        kernel = propagate(np.eye(len(places)), variant.adjacency, setting[1], dtype=float)
        for scenario, carried in marks.items():
            # Rounding keeps people tied who differ only in the order of a sum.
            controls, cases = np.round(carried @ (kernel if setting[3] else kernel[:, [at]]), 9)
            scores = []
            for i, j in pairs:
                both = np.vstack([controls[i], cases[j]])
                if setting[3]:
                    quantile_normalise(both)
                scores.append(both[:, at if setting[3] else 0])
            groups = np.hsplit(np.array(scores), 2)
            p = np.nan_to_num(mannwhitneyu(*groups, axis=1, method="asymptotic").pvalue, nan=1)
            for (i, j), value in zip(pairs, p.clip(SMALLEST_P), strict=True):
                tile = scenario, frequencies[i], frequencies[j]
                corrected = min(value * len(network.genes), 1)
                rows.append((network.genes[hub], *setting, *tile, value, corrected))
    return pd.DataFrame(rows, columns=_COLUMNS)


def _surroundings(
    network: Network, hub: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Return the hub and some of its first and second neighbours, and their distances."""
    steps = network.distances(hub)
    first = rng.permutation(network.neighbours(hub))[:_FIRST]
    reached = np.unique(network.adjacency[first].indices)
    second = rng.permutation(reached[steps[reached] == 2])[:_SECOND]
    places = np.sort(np.concatenate([[hub], first, second]))
    return places, steps[places]


def _variants(
    edges: EdgeList, network: Network, local: Network, settings: Settings
) -> Iterator[tuple[tuple[str, float, float | None, bool], Network]]:
    """Yield what is varied, with alpha, the share of edges and quantile; and the network."""
    alpha, weighted = settings["alpha"], edges.weight is not None
    percent = settings["top_percent"] if weighted else None
    for value in settings["simulation"]["alphas"]:
        yield ("alpha", value, percent, False), local
    for value in settings["simulation"]["top_percents"] if weighted else []:
        whole = prepare_network(edges, network.genes, value, settings["self_loops"])
        part = whole.subset(np.searchsorted(whole.genes, local.genes))
        yield ("top_percent", alpha, value, False), part
    yield ("quantile", alpha, percent, True), local
