import numpy as np
from scipy import stats

from adniflow.stats.overlap import over_representation


def test_sets_get_fishers_one_sided_p_within_the_background():
    rng, genes = np.random.default_rng(0), [f"G{i}" for i in range(120)]
    sets = {f"S{i}": list(rng.choice(genes, 1 + 3 * i)) for i in range(20)}
    background, chosen = set(genes[:100]), set(genes[70:])
    table = over_representation(chosen, sets, background, smallest=3)
    assert len(table) == sum(len(set(members) & background) >= 3 for members in sets.values())
    for row in table.itertuples():
        inside = set(sets[row.set]) & background
        both = len(inside & chosen)
        cells = [[both, len(inside) - both], [30 - both, 70 - len(inside) + both]]
        assert np.isclose(row.p, stats.fisher_exact(cells, alternative="greater").pvalue)
        assert row.genes == ";".join(sorted(inside & chosen))
    np.testing.assert_allclose(table["q"], stats.false_discovery_control(table["p"]))


def test_no_genes_or_no_sets_find_nothing():
    assert over_representation([], {"S": ["A"]}, ["A", "B"])["p"].tolist() == [1]
    assert over_representation(["A"], {}, ["A", "B"]).empty
    assert over_representation(["A"], {"S": ["A"]}, []).empty
