import json

import numpy as np
import pytest
from tests.support import shared

from adniflow.signatures import smallest_set
from adniflow.signatures.feature_set import best_of_size, solve_program


def instances(name):
    for case in json.loads(shared(f"reference/signatures/abk_{name}.json").read_text()):
        bits = np.array([list(text) for text in [case["labels"], *case["columns"]]]) == "1"
        yield case, bits[1:], bits[0]


def assert_solution(found, expected):
    assert list(found.features) == expected["features"]
    assert found.coverage == expected["coverage"]
    assert found.coverage_proved


def test_small_instances_match_enumeration():
    for case, binary, is_case in instances("small"):
        for expected in case["min_k"]:
            found = smallest_set(binary, is_case, expected["alpha"], expected["beta"])
            assert_solution(found, expected)
        for expected in case["fixed_k"]:
            assert_solution(best_of_size(binary, is_case, expected["k"]), expected)


def test_larger_instances_match_proved_optima():
    for case, binary, is_case in [*instances("medium"), next(instances("benchmark"))]:
        assert_solution(smallest_set(binary, is_case), case["expected"])


@pytest.mark.parametrize("seed", range(10))
def test_search_agrees_with_the_integer_program(seed):
    rng = np.random.default_rng(seed)
    binary, is_case = rng.random((rng.integers(2, 12), 14)) < 0.5, np.arange(14) < 6
    assert smallest_set(binary, is_case) == solve_program(binary, is_case, 1, 1)
