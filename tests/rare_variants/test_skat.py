import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats
from tests.support import shared

from adniflow.rare_variants import skat_laws
from adniflow.rare_variants.null import NullModel
from adniflow.rare_variants.skat import GRIDS, SetTests
from adniflow.rare_variants.tails import exact_tails
from adniflow.stats.design import design_matrix
from adniflow.stats.draws import Draws

MODELS = ["binary", "binary_adjusted_fixed_draws", "continuous"]


def reference(name):
    return pd.read_csv(shared(f"reference/rare-variants/skat/{name}.csv"))


def reference_tests(model, method="SKATO", draws=None):
    """Return the null model, its tests, and the columns of each set."""
    people, sizes = reference("samples"), reference("sets").set_index("set")["n_variants"]
    starts, entries = sizes.cumsum() - sizes, reference("genotypes")
    places = entries["row"] - 1, entries["set"].map(starts) + entries["variant"] - 1
    copies = sparse.csc_array((entries["dosage"].fillna(-1), places), (len(people), sizes.sum()))
    outcome = people["trait" if model == "continuous" else "case"].to_numpy(float)
    null = NullModel.fit(outcome, design_matrix(people.loc[:, "age":]))
    simulated = null.draw(draws) if draws else None
    if model.endswith("fixed_draws"):
        lines = shared("reference/rare-variants/skat/null_draws.txt").read_text().split()
        simulated = np.array([list(line) for line in lines], dtype=float)
    sets = {name: starts[name] + np.arange(size) for name, size in sizes.items()}
    return null, SetTests(copies, null, simulated, method=method), sets


@pytest.mark.parametrize("method", GRIDS)
@pytest.mark.parametrize("model", MODELS)
def test_p_values_match_r(model, method):
    null, tests, sets = reference_tests(model, method)
    found, adjusted = tests.table(sets).set_index("gene"), "adjusted" in model
    unit = null.variance[0] if model == "continuous" else 1
    rows = reference("expected_tests").query(
        "model == @model and test in ['Burden', 'SKAT', @method]"
    )
    for row in rows.itertuples():
        assert found["variants"][row.set] == row.n_tested
        p = found[{"Burden": "p_burden", "SKAT": "p_skat"}.get(row.test, "p_skato")][row.set]
        if row.test != method and row.n_tested:
            q = tests.statistics(sets[row.set], float(row.test == "Burden")) / unit
            assert q == pytest.approx(row.Q, rel=1e-4), row
        if row.test == "Burden" or (adjusted and row.test == "SKAT") or not row.n_tested:
            assert p == pytest.approx(row.p, rel=1e-4, abs=0), row
        elif adjusted:
            assert p == pytest.approx(row.p, rel=0.01, abs=0), row
        elif row.test == "SKAT" and not np.isnan(row.p_precise):
            assert abs(p - row.p_precise) < 0.01 * row.p_precise + 1e-9, row
        elif row.p < 1e-4:
            assert 0 < p < 1e-4, row
        else:
            assert abs(p - row.p) < (0.02 * row.p if row.p < 0.8 else 0.11), row


@pytest.mark.parametrize("model", MODELS)
def test_each_rho_matches_r(model):
    null, tests, sets = reference_tests(model)
    unit = null.variance[0] if model == "continuous" else 1
    for name, rows in reference("expected_per_rho").query("model == @model").groupby("set"):
        columns, rho = sets[name][tests.usable[sets[name]]], np.append(GRIDS["SKATO"], 1)
        statistics = tests.statistics(columns, rho)
        np.testing.assert_allclose(statistics[:-1] / unit, rows["Q"], rtol=1e-4)
        entries = tests.weighted[:, columns].tocoo()
        law = tests.laws(*entries.coords, entries.data, rho)
        if "adjusted" in model:
            np.testing.assert_allclose(law.grid_tails(statistics), rows["p"], rtol=1e-4)
        elif len(columns) > 3:  # with fewer variants, R's own tails fail to converge
            np.testing.assert_allclose(law.grid_tails(statistics), rows["p"], rtol=0.01, atol=1e-6)


def test_own_draws_stay_within_the_spread_of_r():
    tables = []
    for seed in range(5):  # R's values are the medians of five seeds too
        null, tests, sets = reference_tests("binary", draws=Draws(seed, "skat", range(10_000)))
        tables.append(tests.table(sets))
    np.testing.assert_allclose(null.mean, reference("expected_null_fit")["mu"], rtol=1e-7)
    found = pd.concat(tables).groupby("gene").median()
    for row in reference("expected_adjusted_10000_draws").itertuples():
        ratio = found[f"p_{row.test.lower()}"][row.set] / row.p_median
        assert (0.9 < ratio < 1.1) if row.p_median > 0.01 else (0.2 < ratio < 5), row


@pytest.mark.parametrize("count", [1, 2, 7, 100, 300])
def test_tails_of_equal_weights_are_chi_squared_down_to_1e_250(count):
    p = np.array([1 - 1e-6, 0.99, 0.5, 0.05, 1e-6, 1e-20, 1e-250])
    found = exact_tails(3 * stats.chi2.isf(p, count), np.full(count, 3.0), 0.0, 0.0)
    np.testing.assert_allclose(found, p, rtol=1e-5)
    found = exact_tails(3 * stats.chi2.isf(p, count + 5000), np.full(count, 3.0), 3.0, 5000.0)
    np.testing.assert_allclose(found, p, rtol=1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_tails_of_paired_weights_are_sums_of_exponentials(seed):
    weights = np.random.default_rng(seed).lognormal(0, 2, 4)
    points = weights.max() * np.array([0.01, 1, 5, 40, 600])
    factors = [np.prod([w / (w - v) for v in weights if v != w]) for w in weights]
    expected = np.exp(-points[:, None] / (2 * weights)) @ factors
    found = exact_tails(points, np.repeat(weights, 2), 0.0, 0.0)
    np.testing.assert_allclose(found, expected, rtol=1e-5)


@pytest.mark.parametrize("effect", [0, 0.25])
def test_a_large_set_is_reduced_with_log_p_within_one_percent(effect, monkeypatch):
    rng = np.random.default_rng(0)
    copies = rng.random((2500, 500)) < rng.lognormal(-6.5, 1.2, 500)
    outcome = rng.normal(size=2500) + copies @ rng.normal(0, effect, 500)
    null = NullModel.fit(outcome, np.column_stack([np.ones(2500), rng.normal(size=2500)]))
    tests = SetTests(sparse.csc_array(copies, dtype=np.int8), null)
    reduced = tests.test(np.arange(500))
    monkeypatch.setattr(skat_laws, "_MOST_DENSE", 500)
    np.testing.assert_allclose(np.log(reduced[3:]), np.log(tests.test(np.arange(500))[3:]), 0.01)


def test_an_overwhelming_effect_gives_a_p_value_above_zero():
    rng = np.random.default_rng(0)
    copies = (rng.random((4000, 5)) < 0.02).astype(np.int8)
    null = NullModel.fit(copies.sum(axis=1) + rng.normal(0, 0.01, 4000), np.ones((4000, 1)))
    assert all(
        0 < p < 1e-250 for p in SetTests(sparse.csc_array(copies), null).test(np.arange(5))[3:]
    )


def test_a_gene_of_a_burden_table_gets_the_score_test_of_its_counts():
    rng = np.random.default_rng(0)
    counts = rng.poisson([0.1, 3], (300, 2))
    outcome = rng.normal(size=300) + 0.1 * counts[:, 1]
    null = NullModel.fit(outcome, np.ones((300, 1)))
    tests = SetTests(sparse.csc_array(counts), null, counts=True)
    for gene in range(2):
        expected = stats.chi2.sf(299 * np.corrcoef(counts[:, gene], outcome)[0, 1] ** 2, 1)
        np.testing.assert_allclose(tests.test(np.array([gene]))[3:], expected, rtol=1e-5)
