"""The (alpha, beta)-k feature set problem.

Choose the fewest binary features such that every case-control pair is served alpha times and
every pair within a class beta times, or as often as it can be. Among those sets take the
greatest coverage, then the lowest indices.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pulp

from adniflow.signatures.pairs import Binary, coverage, essential, pack, serving, unpack
from adniflow.signatures.search import best_cover, small_cover

NODE_BUDGET = 50_000_000


@dataclass(frozen=True)
class FeatureSet:
    """Indices of the chosen features, and what is proved of them."""

    features: tuple[int, ...]
    coverage: int
    size_proved: bool
    coverage_proved: bool


def smallest_set(
    binary: Binary, is_case: Binary, alpha: int = 1, beta: int = 1, *, nodes: int = NODE_BUDGET
) -> FeatureSet:
    """Solve for `binary` (features x people). `nodes` bounds the work, so that results repeat."""
    if not len(binary):
        return FeatureSet((), 0, True, True)
    if max(alpha, beta) > 1:
        return solve_program(binary, is_case, alpha, beta)
    weights = coverage(binary, is_case)
    ranks = np.argsort(-weights, kind="stable")
    between, within = serving(binary[ranks], is_case)
    rows = essential(
        np.vstack([between[: None if alpha else 0], within[: None if beta else 0]]), len(binary)
    )
    if not len(rows):
        return FeatureSet((), 0, True, True)
    columns = pack(np.ascontiguousarray(unpack(rows, len(binary)).T))
    best = small_cover(rows, columns, 500)
    size_proved, left = len(best) == 1, nodes
    while not size_proved and left >= 0:
        found, left = best_cover(
            rows, columns, len(best) - 1, weights[ranks], ranks, best[:0], left
        )
        best = found if len(found) else best
        size_proved = len(best) == 1 or (not len(found) and left >= 0)
    best, left = best_cover(rows, columns, len(best), weights[ranks], ranks, best, nodes)
    features = tuple(sorted(ranks[best].tolist()))
    return FeatureSet(
        features, int(weights[ranks[best]].sum()), size_proved, size_proved and left >= 0
    )


def solve_program(binary: Binary, is_case: Binary, alpha: int, beta: int) -> FeatureSet:
    """Solve for any demands as an integer program, with PuLP and CBC."""
    weights = coverage(binary, is_case)
    program = pulp.LpProblem("feature_set", pulp.LpMinimize)
    x = [program.add_variable(f"x{j}", 0, 1, pulp.LpInteger) for j in range(len(binary))]
    for rows, demand in zip(serving(binary, is_case), (alpha, beta), strict=True):
        rows = essential(rows, len(binary)) if demand == 1 else np.unique(rows, axis=0)
        for row in unpack(rows, len(binary)):
            if needed := min(demand, int(row.sum())):
                program += pulp.lpSum(x[j] for j in np.flatnonzero(row)) >= needed

    def solve(objective: pulp.LpAffineExpression) -> set[int] | None:
        program.setObjective(objective)
        if program.solve(pulp.PULP_CBC_CMD(msg=False, gapRel=0)) != pulp.LpStatusOptimal:
            return None
        return {j for j, variable in enumerate(x) if variable.value() > 0.5}

    size, covered = pulp.lpSum(x), pulp.lpDot(weights.tolist(), x)
    program += size == len(solve(size) or ())
    chosen = solve(-covered) or set()
    total = int(weights[list(chosen)].sum())
    program += covered >= total
    for j, variable in enumerate(x):
        variable.lowBound = 1
        if j not in chosen and j < max(chosen, default=0):
            chosen = solve(size) or chosen
        variable.lowBound = variable.upBound = int(j in chosen)
    return FeatureSet(tuple(sorted(chosen)), total, True, True)


def best_of_size(binary: Binary, is_case: Binary, size: int) -> FeatureSet:
    """Enumerate the sets of `size` features: best alpha, fewest pairs missed, beta, coverage."""
    weights = coverage(binary, is_case)
    (between, repeats), (within, _) = (
        np.unique(rows[rows.any(axis=1)], axis=0, return_counts=True)
        for rows in serving(binary, is_case)
    )

    def merit(features: tuple[int, ...]) -> tuple[int, ...]:
        mask = pack(np.isin(np.arange(len(binary)), features)[None])
        apart, alike = (np.bitwise_count(rows & mask).sum(axis=1) for rows in (between, within))
        missed = repeats[apart == 0].sum()
        return (
            apart.min(initial=size),
            -missed,
            alike.min(initial=size),
            weights[list(features)].sum(),
        )

    best = max(combinations(range(len(binary)), size), key=merit)
    return FeatureSet(best, int(merit(best)[-1]), True, True)
