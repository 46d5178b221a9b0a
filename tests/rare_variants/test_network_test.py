from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from tests.calibration.rare_variants import error_rates
from tests.rare_variants.invented import confounded, frames, random_network

from adniflow.rare_variants import network_scores, network_test, permutation, select_genes
from adniflow.rare_variants.permutation import NetworkTest, null_draws
from adniflow.rare_variants.power import hubs_of, planted_outcome, power_curve
from adniflow.stats.draws import Draws


@pytest.fixture(scope="module")
def cohort():
    rng = np.random.default_rng(0)
    return confounded(rng, random_network(rng, 200, 3), 1600, rate=0.03)


@pytest.mark.parametrize("binary", [True, False])
def test_family_wise_error_is_five_percent_under_confounding(binary):
    rates = error_rates(200, 100, runs=300, permutations=59, binary=binary, rate=0.04)
    assert 0.02 <= rates["unsigned"] <= 0.085  # the central 99% of a binomial
    assert rates["signed"] <= 0.085
    assert rates["covariates left out"] > 0.5


def test_without_covariates_it_is_the_plain_permutation_test(cohort):
    marked, sample = cohort
    sample = replace(sample, covariates=sample.covariates[[]])
    links = marked.network.adjacency.toarray()
    walk = links / np.maximum(links.sum(axis=1, keepdims=True), 1)
    scores = marked.marks @ np.linalg.inv(np.eye(200) - walk / 2)
    varies = scores.std(axis=0) > 0
    exact = [np.corrcoef(column, sample.outcome)[0, 1] * 1599**0.5 for column in scores.T[varies]]
    table = NetworkTest.of(marked, sample, 0.5).run(null_draws(1, 5000))[0]
    np.testing.assert_allclose(
        (table["z"] * table["direction"])[varies], exact, rtol=0.04, atol=0.06
    )


def test_results_depend_on_neither_row_order_nor_which_label_is_the_case(cohort):
    (counts, edges), sample = frames(cohort[0]), cohort[1]
    outcome = sample.people["outcome"].iloc[:1500]
    first = network_test(counts, edges, outcome, sample.covariates, permutations=99)
    mixed = (x.sample(frac=1, random_state=i) for i, x in enumerate([counts, edges, 1 - outcome]))
    second = network_test(*mixed, sample.covariates[::-1], permutations=99)
    second["direction"] *= -1
    pd.testing.assert_frame_equal(first, second, rtol=1e-4)


def test_draws_that_are_not_held_in_memory_give_the_same_table(cohort, monkeypatch):
    test = NetworkTest.of(*cohort, 0.5)
    held = test.run(null_draws(1, 300))[0]
    monkeypatch.setattr(permutation, "_HELD", 0)
    monkeypatch.setattr(permutation, "_BLOCK", 70)
    pd.testing.assert_frame_equal(test.run(null_draws(1, 300))[0], held, rtol=1e-5)


def test_a_planted_hub_is_found_and_selected(cohort):
    marked, sample = cohort
    network, (counts, edges) = marked.network, frames(marked)
    hub, test = network.degree.argmax(), NetworkTest.of(marked, sample, 0.5)
    outcome = pd.Series(planted_outcome(test, network.neighbours(hub), 5, np.random.default_rng(0)))
    best = network_test(counts, edges, outcome, sample.covariates, permutations=199).iloc[0]
    assert (best["gene"], best["p_fwer"]) == (network.genes[hub], 1 / 200)
    selection = select_genes(network_scores(counts, edges), outcome)
    assert network.genes[hub] in set(selection.query("selected")["gene"])


def test_the_power_curve_agrees_with_running_the_whole_test_each_time(cohort):
    marked, sample = cohort
    network, test = marked.network, NetworkTest.of(marked, sample, 0.5)
    calibration = test.run(null_draws(1, 999))[1]
    curve = power_curve(test, calibration, network, [1, 2], Draws(1, "power", range(100)))
    found = []
    for seed, rng in enumerate(Draws(1, "power", range(100))):
        hub = rng.choice(hubs_of(network))
        people = pd.DataFrame({"outcome": planted_outcome(test, network.neighbours(hub), 2, rng)})
        whole = NetworkTest.of(marked, replace(sample, people=people), 0.5)
        found.append(whole.run(null_draws(seed, 199))[0]["p_fwer"][hub] <= 0.05)
    assert 0.2 < np.mean(found) < 0.95
    assert curve["power_hub"].tolist() == pytest.approx([0, np.mean(found)], abs=0.08)
