"""Running an evaluation twice: with features chosen on everyone, as published, and nested, with
features chosen again without the people being tested."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from adniflow.signatures.classifiers import TEN, penalised_logistic, ten_classifiers
from adniflow.signatures.contrasts import WITHOUT_APOE, Contrast, Study
from adniflow.signatures.evaluations import Evaluation
from adniflow.signatures.features import SIGNS, Features, Labels, Sample, Values
from adniflow.signatures.scores import ROC_GRID, accuracy, intervals, roc_curve
from adniflow.signatures.selection import Method, Problem
from adniflow.signatures.splits import balanced_halves
from adniflow.signatures.tables import members_of
from adniflow.signatures.univariate import welch
from adniflow.stats.draws import generator, progress

FOLD_NODES = 20_000  # enough to prove small problems; larger ones rest on the local search
_REMEMBERED_BYTES = 600e6


@dataclass
class Outcome:
    """The people tested, their calls (classifiers x people) and log odds, and each choice made."""

    is_case: Labels
    calls: Labels
    odds: Values
    chosen: list[Features]

    def measures(self, classifiers: slice = slice(None)) -> dict[str, float]:
        found = accuracy(self.is_case, self.calls[classifiers], self.odds, np.ones(len(self.odds)))
        return {name: float(values[0]) for name, values in found.items()}


@dataclass
class Evaluator:
    """`members` is the table of published signatures, and `lists` are the paper's own."""

    study: Study
    method: Method
    members: pd.DataFrame
    lists: Mapping[str, Features] = field(default_factory=dict)
    # Leaving APOE out often changes nothing, and several evaluations share their folds.
    _problems: dict[tuple, Problem] = field(default_factory=dict)
    _predictions: dict[tuple, tuple[Labels, Values]] = field(default_factory=dict)

    def shard(
        self, evaluations: Sequence[Evaluation], shard: int = 0, shards: int = 1
    ) -> dict[int, dict[str, pd.DataFrame]]:
        """Return the tables of some evaluations, by position. Like ones stay together."""
        kinds = [
            f"{x.source.name.removesuffix(WITHOUT_APOE)} {x.features.split('_like_')[-1]}"
            for x in evaluations
        ]
        groups = pd.factorize(np.array(kinds, object))[0]
        own = [i for i in np.argsort(groups, kind="stable") if groups[i] % shards == shard]
        steps = progress(range(len(own)), "signature evaluations")
        return {own[step]: self.tables(evaluations[own[step]]) for step in steps}

    def tables(self, evaluation: Evaluation) -> dict[str, pd.DataFrame]:
        """Return its rows of `evaluations`, `classifiers`, `roc` and `stability`."""
        published = self.run(evaluation, nested=False)
        both = {"published": published}
        # The paper chose its own lists on ADNI's people, and no fold can undo that.
        tainted = evaluation.features.startswith("paper_") and self.study.cases != "case"
        if evaluation.protocol != "train" and not tainted:
            both["nested"] = self.run(evaluation, nested=True)
        is_case, last = published.is_case, [*both.values()][-1]
        row = {"controls": (~is_case).sum(), "cases": is_case.sum(), "k": len(published.chosen[0])}
        for name, outcome in both.items():
            row |= {f"{measure}_{name}": value for measure, value in outcome.measures().items()}
        if "nested" in both:
            rng = generator(self.study.seed, "signature intervals")
            row |= intervals(
                last.is_case, last.calls, last.odds, rng, by_folds=len(last.chosen) > 1
            )
        tables = {"evaluations": pd.DataFrame([row])}
        own_people = evaluation.sample.rows is evaluation.source.rows
        if evaluation.features in SIGNS and evaluation.protocol == "cv" and own_people:
            tables |= self._details(both)
        return {
            name: pd.DataFrame(evaluation.labels(), table.index).join(table)
            for name, table in tables.items()
        }

    def run(self, evaluation: Evaluation, *, nested: bool) -> Outcome:
        source, tested = evaluation.source, evaluation.target or evaluation.sample
        parts, chosen = [], []
        for train, test in self._splits(evaluation, nested):
            held_out = np.isin(source.rows, tested.rows[test]) & nested
            chosen.append(self._choose(evaluation.features, source, held_out))
            calls, odds = self._predict(evaluation, chosen[-1], train, test)
            parts.append((tested.is_case[test], calls, odds))
        is_case, calls, odds = (np.concatenate(part, axis=-1) for part in zip(*parts, strict=True))
        return Outcome(is_case, calls, odds, chosen)

    def _splits(self, evaluation: Evaluation, nested: bool) -> Iterator[tuple[Labels, Labels]]:
        """Yield masks of the sample to learn from, and of the people to test."""
        sample, protocol = evaluation.sample, evaluation.protocol
        tested = evaluation.target or sample
        if protocol in ("train", "test"):
            on = ("sex", "age") if "matched" in sample.name else ("apoe", "apoe4", "sex", "age")
            rng = generator(self.study.seed, "signature halves")
            test = balanced_halves(self.study.people.iloc[sample.rows], sample.is_case, rng, on)
            yield ~test, test if protocol == "test" else ~test
        elif protocol == "cv" or (protocol == "month12" and nested):
            folds = sample.folds(self.study.seed)
            for fold in np.unique(folds):
                if (test := np.isin(tested.rows, sample.rows[folds == fold])).any():
                    yield folds != fold, test
        else:
            yield np.ones(len(sample.rows), bool), np.ones(len(tested.rows), bool)

    def _choose(self, features: str, source: Contrast, held_out: Labels) -> Features:
        """Choose features on the source's people, less those held out."""
        if features in self.lists:
            return self.lists[features]
        if features in SIGNS and not held_out.any():
            return members_of(self.members, self.study.names, source.name, features)
        if features in SIGNS:
            problem = self._problem(source, features, held_out)
            return problem.members(problem.solve())
        sample = source.sample.take(~held_out)
        allowed = np.flatnonzero(sample.allowed(sample.is_case[None])[0])
        if features in ("all_analytes", "penalised_logistic", "covariates"):
            return Features.single(allowed)
        if features == "all_passing":
            return self._problem(source, "analytes", held_out).candidates
        # The rest have as many analytes as the signature that they rival.
        rivalled = "analytes" if features == "best_by_p" else "differences"
        size = len(self._choose(rivalled, source, held_out).analytes)
        if features == "fixed_like_differences":
            problem = self._problem(source, "analytes", held_out)
            return problem.members(problem.solve(size))
        p = welch(sample.panel.values[:, allowed], sample.is_case)["p"].to_numpy()
        return Features.single(np.sort(allowed[np.argsort(p, kind="stable")[:size]]))

    def _problem(self, source: Contrast, family: str, held_out: Labels) -> Problem:
        key = (family, held_out.tobytes())
        if (source.name, *key) not in self._problems:
            method = replace(self.method, nodes=min(self.method.nodes, FOLD_NODES))
            wider = self._problems.get((source.name.removesuffix(WITHOUT_APOE), *key))
            problem = Problem(source.sample.take(~held_out), family, method, wider)
            _remember(self._problems, (source.name, *key), problem)
        return self._problems[source.name, *key]

    def _predict(
        self, evaluation: Evaluation, features: Features, train: Labels, test: Labels
    ) -> tuple[Labels, Values]:
        sample, tested = evaluation.sample, evaluation.target or evaluation.sample
        penalised = evaluation.features == "penalised_logistic"
        if not len(features):
            # The whole sample's majority: a fold's own would lean against the people tested.
            odds = np.full(test.sum(), np.log(sample.is_case.sum() / (~sample.is_case).sum()))
            return np.tile(odds > 0, (1 if penalised else len(TEN), 1)), odds
        known, unknown = _values(features, sample.sample.take(train), tested.sample, test)
        key = (hash(known.tobytes()), hash(unknown.tobytes()), sample.name, penalised)
        if key not in self._predictions:
            classify = penalised_logistic if penalised else ten_classifiers
            self._predictions[key] = classify(
                known, sample.is_case[train], unknown, self.study.seed
            )
        return self._predictions[key]

    def _details(self, both: Mapping[str, Outcome]) -> dict[str, pd.DataFrame]:
        nested, names = both["nested"], self.study.names
        curves = {f"sensitivity_{k}": roc_curve(x.is_case, x.odds) for k, x in both.items()}
        rows = [
            {"classifier": classifier}
            | {
                f"{measure}_{name}": value
                for name, outcome in both.items()
                for measure, value in outcome.measures(slice(i, i + 1)).items()
                if measure in ("sensitivity", "specificity", "mcc")
            }
            for i, classifier in enumerate(TEN)
        ]
        return {
            "classifiers": pd.DataFrame(rows),
            "roc": pd.DataFrame({"false_positive_rate": ROC_GRID} | curves),
            "stability": _stability(both["published"].chosen[0], nested.chosen, names),
        }


def _values(
    features: Features, known: Sample, tested: Sample, test: Labels
) -> tuple[Values, Values]:
    """People x features of the known and the tested, both scaled as the known are."""
    scaling = known.panel.scaling()
    sides = known.panel.values, tested.panel.values[test]
    learnt, asked = (features.of(scaling.apply(values, features.sign)).T for values in sides)
    return learnt, asked


def _stability(published: Features, chosen: list[Features], names: pd.Index) -> pd.DataFrame:
    """The share of folds that choose each feature and, of pairs, that use each analyte."""
    views = {"feature": lambda features: features.names(names)}
    if published.sign:
        views["analyte"] = lambda features: names[features.analytes]
    rows = []
    for kind, view in views.items():
        counts = Counter(dict.fromkeys(members := view(published), 0))
        counts.update(name for features in chosen for name in view(features))
        rows += [(kind, name, n / len(chosen), name in members) for name, n in counts.most_common()]
    return pd.DataFrame(rows, columns=["kind", "feature", "share", "in_signature"])


def _remember(cache: dict[tuple, Problem], key: tuple, problem: Problem) -> None:
    """Keep the latest problems that fit in memory."""
    cache[key] = problem
    sizes = {key: x.passing.nbytes + x.sample.panel.values.nbytes for key, x in cache.items()}
    while len(cache) > 1 and (len(cache) > 100 or sum(sizes.values()) > _REMEMBERED_BYTES):
        oldest = next(iter(cache))
        del cache[oldest], sizes[oldest]
