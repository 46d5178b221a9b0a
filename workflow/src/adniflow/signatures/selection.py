"""From analytes to a signature: filter, rank and solve."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pandas as pd

from adniflow.signatures.entropy import (
    CUT,
    Cuts,
    describe_cuts,
    dichotomise,
    features_of,
    passing_cuts,
)
from adniflow.signatures.feature_set import NODE_BUDGET, FeatureSet, count_sets, smallest_set
from adniflow.signatures.features import (
    SIGNS,
    Features,
    Labels,
    Panel,
    Rows,
    Sample,
    Values,
    blocks,
)
from adniflow.signatures.inseparable import best_of_size, short_pairs

_HELD_CUTS = 500_000  # beyond this many, those outside the top are let go before the next block


@dataclass(frozen=True)
class Method:
    """The settings of a selection. `top_pairs` of None solves over every passing pair."""

    top_pairs: int | None = 100
    alpha: int = 1
    beta: int = 1
    nodes: int = NODE_BUDGET

    @classmethod
    def of(cls, settings: Mapping[str, Any]) -> "Method":
        return cls(**{f.name: settings[f.name] for f in fields(cls) if f.name in settings})


def screen(
    scaled: Values, sign: int, labels: Labels, allowed: Iterable[Labels], top: int | None
) -> list[Cuts]:
    """For each mask of `allowed` analytes, the `top` passing features of each labelling.

    They come by labelling, in the family's order. Single analytes are never cut to the top.
    """
    masks, top = list(allowed), top if sign else None
    held: list[list[Cuts]] = [[np.empty(0, CUT)] for _ in masks]
    added = 0
    for cuts in passing_cuts(scaled, blocks(len(scaled), sign), labels):
        for mask, parts in zip(masks, held, strict=True):
            parts.append(_among(cuts, mask))
        added += len(cuts)
        if top and added > _HELD_CUTS:
            held, added = [[best_cuts(_joined(parts), top)] for parts in held], 0
    return [best_cuts(_joined(parts), top) for parts in held]


def _among(cuts: Cuts, allowed: Labels) -> Cuts:
    rows = cuts["labelling"]
    return cuts.compress(allowed[rows, cuts["first"]] & allowed[rows, cuts["second"]])


def _joined(parts: list[Cuts]) -> Cuts:
    return np.concatenate([part.view(np.int64) for part in parts]).view(CUT)  # the quick way


def best_cuts(cuts: Cuts, top: int | None) -> Cuts:
    """Keep the `top` of each labelling by |MCC|; ties go to the earlier feature."""
    cuts = cuts.take(np.argsort(cuts["labelling"], kind="stable"))
    if not top or np.bincount(cuts["labelling"]).max(initial=0) <= top:
        return cuts
    rows = cuts["labelling"]
    order = np.lexsort((-cuts["mcc"].round(12), rows))
    return cuts.take(np.sort(order[np.arange(len(cuts)) - np.searchsorted(rows, rows) < top]))


class Problem:
    """The features of one family that pass the filter, made binary.

    `wider` is the same problem with no analyte excluded, whose work is reused.
    """

    def __init__(
        self, sample: Sample, family: str, method: Method, wider: "Problem | None" = None
    ) -> None:
        self.sample, self.family, self.method, self.sign = sample, family, method, SIGNS[family]
        scaled, labels = sample.scaled(self.sign), sample.is_case[None]
        allowed = sample.allowed(labels)
        if wider:
            self.passing: Cuts = _among(wider.passing, allowed)
        else:
            (self.passing,) = screen(scaled, self.sign, labels, [allowed], None)
        cuts = best_cuts(self.passing, method.top_pairs if self.sign else None)
        self.candidates = features_of(cuts, self.sign)
        self.binary: Labels = dichotomise(scaled, cuts, self.sign)
        same = wider and np.array_equal(wider.binary, self.binary)
        self._solutions: dict[int | None, FeatureSet] = wider._solutions if wider and same else {}

    def solve(self, size: int | None = None) -> FeatureSet:
        """The smallest set with demands capped, or the best of a fixed `size`."""
        method, is_case = self.method, self.sample.is_case
        if size not in self._solutions:
            self._solutions[size] = (
                smallest_set(self.binary, is_case, method.alpha, method.beta, nodes=method.nodes)
                if size is None
                else best_of_size(self.binary, is_case, size)
            )
        return self._solutions[size]

    def members(self, solution: FeatureSet) -> Features:
        return self.candidates[list(solution.features)]

    def ranking(self) -> pd.DataFrame:
        """The features that pass the filter, best first."""
        cuts = self.passing.take(np.argsort(-self.passing["mcc"].round(12), kind="stable"))
        table = describe_cuts(cuts)
        table.insert(0, "feature", features_of(cuts, self.sign).names(self.sample.panel.names))
        return table

    def inseparable(self) -> Rows:
        """The pairs whose demand is capped. With no feature at all, none is singled out."""
        if not len(self.binary):
            return np.empty((0, 2), np.intp)
        return short_pairs(self.binary, self.sample.is_case, self.method.alpha, self.method.beta)


@dataclass(frozen=True)
class Signature:
    """A solved problem. `inseparable` holds the pairs of people found before any were pruned."""

    problem: Problem
    solution: FeatureSet
    treatment: str
    inseparable: Rows
    pruned: int = 0

    @property
    def features(self) -> Features:
        return self.problem.members(self.solution)

    @property
    def members(self) -> list[str]:
        return list(self.features.names(self.problem.sample.panel.names))

    @property
    def passing(self) -> pd.DataFrame:
        return self.problem.ranking()

    def summary(self) -> dict[str, object]:
        problem, solution, method = self.problem, self.solution, self.problem.method
        instance = problem.binary, problem.sample.is_case, solution, method.alpha, method.beta
        smallest = self.treatment != "fixed"
        return {
            "passing": len(problem.passing),
            "k": len(solution.features),
            "coverage": solution.coverage,
            "proved": solution.proved,
            "size_proved": solution.size_proved if smallest else None,
            "lower_bound": solution.lower_bound if smallest else None,
            "equally_small": count_sets(*instance, method.nodes // 25) if smallest else None,
            "analytes": len(self.features.analytes),
            "treatment": self.treatment,
            "inseparable_pairs": len(self.inseparable),
            "pruned": self.pruned,
            "members": ";".join(map(str, self.members)),
        }


def treat(problem: Problem, treatment: str = "cap", size: int | None = None) -> Signature:
    """Solve, with inseparable pairs capped, pruned, or left to a set of fixed `size`.

    Pruning that would take half of a class or more gives way to capping. Without a `size`, the
    fixed one is that of the capped solution.
    """
    pairs, sample = problem.inseparable(), problem.sample
    if treatment == "fixed":
        size = len(problem.solve().features) if size is None else size
        return Signature(problem, problem.solve(size), "fixed", pairs)
    keep = ~np.isin(np.arange(len(sample.is_case)), pairs)
    mostly_kept = all(keep[side].mean() > 0.5 for side in (sample.is_case, ~sample.is_case))
    if treatment == "prune" and len(pairs) and mostly_kept:
        again = Problem(sample.take(keep), problem.family, problem.method)
        return Signature(again, again.solve(), "prune", pairs, int((~keep).sum()))
    return Signature(problem, problem.solve(), "cap", pairs)


def select_signature(
    analytes: pd.DataFrame,
    outcome: pd.Series,
    family: str = "analytes",
    *,
    inseparable: str = "cap",
    size: int | None = None,
    **settings: Any,
) -> Signature:
    """Select on everyone in `analytes` (people x analytes); `outcome` is 1 for cases.

    `settings` are `top_pairs`, `alpha`, `beta` and `nodes`.
    """
    sample = Sample(Panel.of(analytes), np.array(outcome, bool))
    return treat(Problem(sample, family, Method(**settings)), inseparable, size)
