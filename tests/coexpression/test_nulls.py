import numpy as np
import pandas as pd
import pytest
from scipy import stats
from tests.calibration.coexpression import (
    METHODS,
    SIZES,
    edge_errors,
    power,
    refit_errors,
    simulate,
    staged,
)
from tests.support import shared

from adniflow.coexpression import Changes, edge_trends, penalty_grid, split_stages
from adniflow.coexpression import edges as edge_filter
from adniflow.coexpression.false_edges import false_edges, lasso_null
from adniflow.coexpression.pathways import cluster_enrichment
from adniflow.coexpression.stability import count_recurring, stable_edges
from adniflow.coexpression.trends import TrendTest, contrast, detectable_change
from adniflow.stats.draws import Draws


def small(genes=8, sizes=(40, 30, 12)):
    return staged(simulate(np.random.default_rng(0), genes, sizes)[0])


@pytest.mark.parametrize("method", METHODS)
def test_error_rate_of_edge_trends_is_consistent_with_five_percent(method):
    for rate in edge_errors("t(5)", method, 120, genes=8, permutations=19):
        assert stats.binomtest(round(120 * rate), 120, 0.05).pvalue > 0.01


def test_error_rates_of_the_refits_are_not_above_five_percent():
    for rate in refit_errors(40, genes=8).iloc[:4]:
        assert stats.binomtest(round(40 * rate), 40, 0.05, "greater").pvalue > 0.01


@pytest.mark.parametrize("method", METHODS)
def test_planted_changes_are_found_with_their_sign(method):
    found, false_share, *_ = power("grows from 0", 0.65, method, 4, genes=20, planted=3)
    assert found > 0.8
    assert false_share < 0.2


def test_the_detectable_change_is_found_four_times_in_five():
    sizes, rng = np.array(SIZES), np.random.default_rng(0)
    means = np.arctanh(detectable_change(sizes, 75)) * np.linspace(0, 1, 4)
    z = rng.normal(means, (sizes - 3) ** -0.5, (20_000, 4)) @ contrast(sizes)
    assert z.std() == pytest.approx(1, abs=0.02)
    assert (2 * stats.norm.sf(z) < 0.05 / 2775).mean() == pytest.approx(0.8, abs=0.01)


def test_trends_do_not_depend_on_shards():
    test, draws = TrendTest(small(), "fused"), Draws(1, "stage labels", range(5))
    parts = [test.null(draws.shard(shard, 7)) for shard in range(7)]
    pd.testing.assert_frame_equal(test.table(parts), edge_trends(small(), 5))


@pytest.mark.parametrize("permutations", [5, 19, 64])
def test_critical_weights_keep_just_the_edges_with_small_p(permutations):
    stages, draws = small(), Draws(1, "genes", range(permutations))
    fit = stages.fit(0.1, 0.02)
    shards = [
        edge_filter.independence_null(stages, fit, draws.shard(shard, 3), permutations)
        for shard in range(3)
    ]
    kept = edge_filter.filtered(fit, edge_filter.critical_weights(shards, permutations))
    table = edge_filter.tested_edges(stages, fit, shards, permutations)
    assert list(kept[kept != 0]) == list(table.query("p <= 0.05")["partial_correlation"])
    assert kept.any() == (permutations >= 19)


def test_false_edges_of_two_genes_are_their_large_chance_correlations():
    stages = staged(list(np.random.default_rng(0).normal(size=(2, 50, 2))))
    draws = Draws(1, "genes", range(200))
    shards = {
        "fused": [edge_filter.independence_null(stages, stages.fit(0.1, 0.1), draws, 200)],
        "lasso": [lasso_null(stages, 0.1, 0.1, draws)],
    }
    summary, _ = false_edges(stages, (0.1, 0.1), shards, 200)
    chance = np.abs([stages.with_genes_shuffled(rng).covariances[:, 0, 1] for rng in draws])
    expected = [*(chance > 0.1).mean(axis=0), *(chance > 0.2).mean(axis=0)]
    assert list(summary["false_per_shuffle"][2:]) == pytest.approx(expected)


def test_fused_degrees_of_freedom_reward_fusion_of_equal_stages():
    grid = penalty_grid(small(20, SIZES), [0.1, 0.05], [0.005, 0.2])
    assert grid.query("chosen")["l2"].item() == 0.005
    assert grid.query("chosen_fused")["l2"].item() == 0.2


def test_a_true_edge_is_stable_and_chance_ones_are_not():
    values = np.random.default_rng(0).normal(size=(2, 100, 6))
    values[:, :, 1] += values[:, :, 0]
    stages = staged(list(values))
    fit = stages.fit(0.08, 0.02)
    table = stable_edges(stages, fit, [count_recurring(stages, fit, Draws(1, "b", range(50)))], 50)
    true = (table["gene_a"] == 0) & (table["gene_b"] == 1)
    assert list(table["stability"][true]) == [1, 1]
    assert table["stability"][~true].mean() < 0.8


def test_patterns_hubs_and_pathways_of_a_worked_example():
    stages = split_stages(
        pd.DataFrame(np.eye(12)[:, :4], columns=list("abcd")), pd.Series([1, 2, 3] * 4), [1, 2, 3]
    )
    # The pairs are ab, ac, ad, bc, bd, cd.
    weights = np.array(
        [[0.1, 0.1, 0.3, 0, 0.1, 0], [0.2, 0.2, 0.3, 0, 0.3, 0], [0.3, 0.3, 0.1, 0, 0.1, 0.005]]
    )
    changes = Changes(stages, weights)
    assert {name: list(pairs) for name, pairs in changes.clusters.items()} == {
        "++": [0, 1],
        "0-": [2],
    }
    assert list(changes.degrees(changes.merged(early=True))) == [2, 1, 1, 0]
    assert list(changes.directions[0]) == [0, 0, 1, 0]  # a's degree levels off at 0.7
    tests = cluster_enrichment(changes, {"path": ["a", "d", "unmeasured"]}).set_index("pattern")
    assert list(tests["p"]) == pytest.approx([1, 1 / 6])


def test_hippocampus_stages_with_fewer_people_than_genes_are_tested():
    folder = shared("data/gse1297_hippocampus")
    samples = pd.read_csv(folder / "samples.csv", index_col="sample")
    probes = pd.read_csv(folder / "expression.csv").query("named_in_paper == 1")
    values = probes.groupby("gene")[list(samples.index)].first().T
    stages = split_stages(values, samples["stage_order"], [1, 2, 3])
    assert list(stages.sizes) == [9, 15, 7]
    assert penalty_grid(stages, [0.4, 0.02], [0.2, 0.005])["duality_gap"].max() < 1e-4
    assert np.isfinite(edge_trends(stages, 19)[["z", "p", "q", "p_fwer"]]).all(axis=None)
