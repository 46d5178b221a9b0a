import numpy as np
import pytest
from scipy.stats import false_discovery_control

from adniflow.stats.draws import Draws
from adniflow.stats.multiplicity import benjamini_hochberg


@pytest.mark.parametrize("shards", [1, 3, 20])
def test_shards_never_change_the_draws(shards):
    draws = Draws(4, "test", range(11))
    parts = [draws.shard(shard, shards).permutations(9) for shard in range(shards)]
    np.testing.assert_array_equal(np.vstack(parts), draws.permutations(9))


def test_seeds_and_analyses_have_their_own_draws():
    keys = [(1, "a"), (2, "a"), (1, "b")]
    assert len({Draws(*key, range(1)).permutations(20).tobytes() for key in keys}) == 3


def test_q_values_match_scipy_and_skip_gaps():
    p = np.random.default_rng(0).random(50) ** 3
    expected = [*false_discovery_control(p), np.nan]
    np.testing.assert_allclose(benjamini_hochberg([*p, np.nan]), expected)
