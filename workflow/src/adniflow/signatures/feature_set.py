"""The (alpha, beta)-k feature set problem.

Choose the fewest binary features such that every case-control pair is served alpha times and
every pair within a class beta times, or as often as it can be. Among those sets take the
greatest coverage, then the lowest indices. `binary` is always features x people.
"""

from dataclasses import dataclass, replace
from itertools import chain, combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from adniflow.signatures.bits import Words, pack, unpack
from adniflow.signatures.cover import disjoint_demand, requirements, small_cover, transpose
from adniflow.signatures.features import Labels
from adniflow.signatures.search import best_cover

NODE_BUDGET = 50_000_000
MOST_SUBSETS = 200_000
_ROWS_PER_NODE = 60_000
_STEPS, _LONG_STEPS, _NODES_PER_RESTART = 300, 2000, 4_000_000
# CBC stalls beyond this many features, and one of its nodes costs as much as many of ours.
_PROGRAM_FEATURES, _NODES_PER_PROGRAM_NODE = 40, 25_000


@dataclass(frozen=True)
class FeatureSet:
    """Indices of the chosen features, and what is proved: no set is smaller than `lower_bound`,
    and if `proved` none of this size has more coverage."""

    features: tuple[int, ...]
    coverage: int
    lower_bound: int
    proved: bool

    @property
    def size_proved(self) -> bool:
        return self.lower_bound == len(self.features)


def coverage(binary: Labels, is_case: Labels) -> NDArray[np.int64]:
    """Count the case-control pairs that each feature serves."""
    cases, controls = binary[:, is_case].sum(axis=1), binary[:, ~is_case].sum(axis=1)
    return cases * ((~is_case).sum() - controls) + controls * (is_case.sum() - cases)


def smallest_set(
    binary: Labels, is_case: Labels, alpha: int = 1, beta: int = 1, *, nodes: int = NODE_BUDGET
) -> FeatureSet:
    """Solve the problem. `nodes` bounds each stage of the proof, so that results repeat."""
    binary, is_case = np.asarray(binary, bool), np.array(is_case, bool)
    weights = coverage(binary, is_case)
    ranks = np.argsort(-weights, kind="stable")
    rows, demands = _requirements(binary[ranks], is_case, alpha, beta, nodes)
    if not len(rows):
        return FeatureSet((), 0, 0, True)
    columns = transpose(rows, len(binary))
    best = small_cover(rows, demands, columns, _STEPS, 1)
    bound, proved = disjoint_demand(rows, demands), False
    if demands.max() == 1:
        nodes = _affordable(nodes, rows)
        best, bound, proved = _prove(rows, columns, weights[ranks], ranks, best, bound, nodes)
    found = FeatureSet(
        tuple(sorted(ranks[best].tolist())), int(weights[ranks[best]].sum()), bound, proved
    )
    program_nodes = nodes // _NODES_PER_PROGRAM_NODE
    if demands.max() > 1 and len(binary) <= _PROGRAM_FEATURES and program_nodes:
        solved = solve_program(binary, is_case, alpha, beta, program_nodes)
        if solved.size_proved:
            return solved
        better = solved if 0 < len(solved.features) < len(found.features) else found
        return replace(better, lower_bound=bound)
    return found


def count_sets(
    binary: Labels, is_case: Labels, solution: FeatureSet, alpha: int, beta: int, nodes: int
) -> int | None:
    """Count the sets as small as `solution`; None if that takes more than `nodes`."""
    size, features = len(solution.features), len(binary)
    if not size or not solution.size_proved:
        return None if size else 1
    rows, demands = _requirements(binary, is_case, alpha, beta, nodes)
    if demands.max() == 1:
        equal, known = np.zeros(features, np.int64), np.array(solution.features)
        columns, nodes = transpose(rows, features), _affordable(nodes, rows)
        _, left, met = best_cover(rows, columns, size, equal, np.arange(features), known, nodes)
        return met if left >= 0 else None
    if comb(features, size) > MOST_SUBSETS:
        return None
    left = subsets(features, size)
    for row, demand in zip(rows, demands, strict=True):
        left = left[np.bitwise_count(left & row).sum(axis=1) >= demand]
    return len(left)


def subsets(features: int, size: int) -> Words:
    """Every set of `size` features, packed, in lexicographic order."""
    total = comb(features, size)
    members = np.fromiter(chain.from_iterable(combinations(range(features), size)), np.int32)
    marks = np.zeros((total, features), bool)
    np.put_along_axis(marks, members.reshape(total, size), True, axis=1)
    return pack(marks)


def solve_program(
    binary: Labels, is_case: Labels, alpha: int, beta: int, nodes: int = 10**6
) -> FeatureSet:
    """Solve for any demands as an integer program, with PuLP and CBC."""
    import pulp  # slow to import, and seldom needed

    weights = coverage(binary, is_case)
    program = pulp.LpProblem("feature_set", pulp.LpMinimize)
    x = [program.add_variable(f"x{j}", 0, 1, pulp.LpInteger) for j in range(len(binary))]
    rows, demands = _requirements(binary, is_case, alpha, beta, NODE_BUDGET)
    for row, demand in zip(unpack(rows, len(binary)), demands, strict=True):
        program += pulp.lpSum(x[j] for j in np.flatnonzero(row)) >= demand
    solver = pulp.PULP_CBC_CMD(msg=False, gapRel=0, maxNodes=nodes, cuts=False, strong=0)

    def solve(objective: pulp.LpAffineExpression) -> tuple[set[int], bool]:
        """The best set met, and whether the search came to its end."""
        program.setObjective(objective)
        program.solve(solver)
        if program.sol_status not in (pulp.LpSolutionOptimal, pulp.LpSolutionIntegerFeasible):
            return set(), program.status == pulp.LpStatusInfeasible
        chosen = {j for j, variable in enumerate(x) if variable.value() > 0.5}
        return chosen, program.sol_status == pulp.LpSolutionOptimal

    def total(chosen: set[int]) -> int:
        return int(weights[list(chosen)].sum())

    size, covered = pulp.lpSum(x), pulp.lpDot(weights.tolist(), x)
    chosen, proved = solve(size)
    if not proved:
        return FeatureSet(tuple(sorted(chosen)), total(chosen), -1, False)
    program += size == len(chosen)
    heavier, proved = solve(-covered)
    chosen = max(heavier, chosen, key=total) if heavier else chosen
    program += covered >= total(chosen)
    # Ties are rare, so one search for any other set usually spares one for each feature.
    another = pulp.lpSum(x[j] for j in chosen) <= len(chosen) - 1
    program += another
    if proved and solve(size)[0]:
        another.changeRHS(len(chosen))
        for j, variable in enumerate(x):
            variable.lowBound = 1
            if j not in chosen and j < max(chosen):
                chosen = solve(size)[0] or chosen
            variable.lowBound = variable.upBound = int(j in chosen)
    return FeatureSet(tuple(sorted(chosen)), total(chosen), len(chosen), proved)


def _requirements(
    binary: Labels, is_case: Labels, alpha: int, beta: int, nodes: int
) -> tuple[Words, NDArray[np.int64]]:
    """Dropping rows is worth a share of the budget, and more where few features make it pay."""
    comparisons = max(nodes // (2 if len(binary) <= 64 else 25), 100_000)
    return requirements(np.ascontiguousarray(binary), np.array(is_case), alpha, beta, comparisons)


def _affordable(nodes: int, rows: Words) -> int:
    """A node's cost grows with the rows, so beyond a few hundred people it counts as several."""
    return nodes * _ROWS_PER_NODE // max(len(rows), _ROWS_PER_NODE)


def _prove(
    rows: Words,
    columns: Words,
    weights: np.ndarray,
    ranks: np.ndarray,
    best: np.ndarray,
    bound: int,
    nodes: int,
) -> tuple[np.ndarray, int, bool]:
    """Raise the lower bound until it meets a cover; then look for the heaviest of that size."""
    left = nodes
    while bound < len(best) and left >= 0:
        found, left, _ = best_cover(rows, columns, bound, weights, ranks, best[:0], left)
        if len(found):
            best = found
        elif left >= 0:
            bound += 1
    if bound < len(best):  # no proof is in reach, so more local search is the better buy
        once, starts = np.ones(len(rows), np.int64), range(2, 2 + nodes // _NODES_PER_RESTART)
        restarts = [small_cover(rows, once, columns, _LONG_STEPS, start) for start in starts]
        best, nodes = min([best, *restarts], key=len), nodes // 10
    best, left, _ = best_cover(rows, columns, len(best), weights, ranks, best, nodes)
    return best, bound, bound == len(best) and left >= 0
