import json
from itertools import combinations

import numpy as np
import pytest
from tests.support import shared

from adniflow.signatures import inseparable, smallest_set
from adniflow.signatures.cover import quick_covers
from adniflow.signatures.feature_set import count_sets, solve_program
from adniflow.signatures.inseparable import best_of_size, short_pairs


def instances(name):
    for case in json.loads(shared(f"reference/signatures/abk_{name}.json").read_text()):
        bits = np.array([list(text) for text in [case["labels"], *case["columns"]]]) == "1"
        yield case, bits[1:], bits[0]


def assert_solution(found, expected):
    assert list(found.features) == expected["features"]
    assert found.coverage == expected["coverage"]
    assert found.proved


def assert_short_pairs(binary, is_case, expected):
    pairs = short_pairs(binary, is_case, expected.get("alpha", 1), expected.get("beta", 1))
    between = is_case[pairs[:, 0]] != is_case[pairs[:, 1]]
    assert between.sum() == expected["short_between_pairs"]
    assert (~between).sum() == expected["short_within_pairs"]


def service(binary, is_case, alpha, beta):
    """From the definition: features x pairs, the capped demands, and each feature's coverage."""
    i, j = np.triu_indices(len(is_case), 1)
    between = is_case[i] != is_case[j]
    serves = (binary[:, i] != binary[:, j]) == between
    demands = np.minimum(np.where(between, alpha, beta), serves.sum(axis=0))
    return serves, demands, serves[:, between].sum(axis=1)


def enumerate_best(binary, is_case, alpha, beta):
    serves, demands, weights = service(binary, is_case, alpha, beta)
    for size in range(len(binary) + 1):
        sets = combinations(range(len(binary)), size)
        if covers := [x for x in sets if (serves[list(x)].sum(axis=0) >= demands).all()]:
            return max(covers, key=lambda x: weights[list(x)].sum()), len(covers)


def random_instance(seed):
    rng = np.random.default_rng(seed)
    people = rng.integers(3, 15)
    binary = rng.random((rng.integers(1, 10), people)) < rng.uniform(0.1, 0.6)
    return binary, rng.permutation(people) < rng.integers(1, people)


def test_small_instances_match_the_reference():
    for case, binary, is_case in instances("small"):
        for expected in case["min_k"]:
            demands = expected["alpha"], expected["beta"]
            found = smallest_set(binary, is_case, *demands)
            assert_solution(found, expected)
            assert_short_pairs(binary, is_case, expected)
            assert (
                count_sets(binary, is_case, found, *demands, 10**6) == expected["n_min_size_sets"]
            )
        for expected in case["fixed_k"]:
            assert_solution(best_of_size(binary, is_case, expected["k"]), expected)


def test_larger_instances_match_proved_optima():
    for case, binary, is_case in instances("medium"):
        assert_solution(smallest_set(binary, is_case), case["expected"])
        assert_short_pairs(binary, is_case, case["expected"])
    case, binary, is_case = next(instances("benchmark"))
    assert_solution(smallest_set(binary, is_case), case["expected"])


def test_the_uncut_problem_gets_the_optimal_size_and_an_honest_bound():
    _, (case, binary, is_case) = instances("benchmark")
    found = smallest_set(binary, is_case, nodes=16_000_000)
    serves, demands, _ = service(binary[list(found.features)], is_case, 1, 1)
    assert serves.any(axis=0).all() and demands.all()
    assert len(found.features) == case["expected"]["k"]
    assert 4 <= found.lower_bound < len(found.features)
    assert not found.proved


@pytest.mark.parametrize(
    ("alpha", "beta", "cases"), [(1, 1, 200), (1, 0, 100), (2, 1, 15), (3, 2, 15)]
)
def test_the_solver_equals_enumeration(alpha, beta, cases):
    for binary, is_case in map(random_instance, range(cases)):
        best, equally_small = enumerate_best(binary, is_case, alpha, beta)
        found = smallest_set(binary, is_case, alpha, beta)
        assert (found.features, found.proved, found.lower_bound) == (best, True, len(best))
        assert count_sets(binary, is_case, found, alpha, beta, 10**6) == equally_small


def test_search_agrees_with_the_integer_program():
    for seed in range(8):
        binary, is_case = np.random.default_rng(seed).random((16, 14)) < 0.5, np.arange(14) < 6
        assert smallest_set(binary, is_case) == solve_program(binary, is_case, 1, 1)


@pytest.mark.parametrize("features", [5, 64, 65, 130])
@pytest.mark.parametrize(("alpha", "beta"), [(1, 1), (2, 0), (1, 3)])
def test_sets_found_without_proof_still_meet_every_demand(features, alpha, beta):
    binary, is_case = np.random.default_rng(0).random((features, 40)) < 0.3, np.arange(40) < 15
    serves, demands, _ = service(binary, is_case, alpha, beta)
    found = smallest_set(binary, is_case, alpha, beta, nodes=1)
    quick = quick_covers(binary, np.array([0, features]), is_case[None], alpha, beta)
    assert found.lower_bound <= min(len(found.features), quick.sum())
    for chosen in (list(found.features), quick):
        assert (serves[chosen].sum(axis=0) >= demands).all()


def test_a_fixed_size_too_large_to_enumerate_is_searched_and_marked_unproved(monkeypatch):
    binary, is_case = np.random.default_rng(1).random((12, 30)) < 0.4, np.arange(30) < 12
    exact = best_of_size(binary, is_case, 4)
    monkeypatch.setattr(inseparable, "MOST_SUBSETS", 10)
    searched, heaviest = best_of_size(binary, is_case, 4), service(binary, is_case, 1, 1)[2]

    def missed(features):
        return len(short_pairs(binary[list(features)], is_case, 1, 0))

    assert exact.proved and not searched.proved
    assert missed(exact.features) <= missed(searched.features) < missed(np.argsort(-heaviest)[:4])
