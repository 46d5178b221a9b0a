"""The whole nested pipeline under shuffled labels.

Labels are shuffled within folds, so a fold's scaling, sort order and class sizes serve every
shuffle. The true labels and the shuffles get the same quick pipeline: the filter, a local
search and a linear discriminant.
"""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adniflow.signatures.contrasts import Study
from adniflow.signatures.cover import quick_covers
from adniflow.signatures.entropy import Cuts, dichotomise
from adniflow.signatures.features import SIGNS, Labels, Rows, Sample, Values
from adniflow.signatures.selection import Method, screen
from adniflow.stats.compiled import kernel
from adniflow.stats.draws import generator, progress

SHRINKAGE = 0.1
_CHUNK = 1024  # labellings screened side by side


def permutation_counts(
    study: Study, settings: Mapping[str, Any], shard: int = 0, shards: int = 1
) -> NDArray[np.int64]:
    """Return contrasts x families x (with, without APOE) x labellings x (hits, false alarms).

    A shard does some folds of every analysis, so the shards' counts add up to the whole.
    """
    families, draws = settings["families"], range(settings["permutations"] + 1)
    method, variants = Method.of(settings), len(study.with_and_without_apoe(study.main))
    counts = np.zeros((len(study.contrasts), len(families), variants, len(draws), 2), np.int64)
    folds = [contrast.folds(study.seed) for contrast in study.contrasts]
    units = [
        (c, start, f, fold)
        for c in range(len(folds))
        for start, f, fold in product(draws[::_CHUNK], range(len(families)), np.unique(folds[c]))
    ][shard::shards]
    drawn = None
    for unit in progress(range(len(units)), "signature permutations"):
        c, start, f, fold = units[unit]
        contrast, chunk = study.contrasts[c], slice(start, start + _CHUNK)
        if drawn != (c, start):
            labels = labellings(contrast.is_case, folds[c], study.seed, draws[chunk])
            drawn = c, start
        samples = [variant.sample for variant in study.with_and_without_apoe(contrast)]
        counts[c, f, :, chunk] += fold_counts(
            samples, families[f], method, folds[c] == fold, labels
        )
    return counts


def labellings(is_case: Labels, folds: Rows, seed: int, indices: range) -> Labels:
    """Labelling 0 is the true one, and each of the others a shuffle of it within folds."""
    by_fold, labels = np.argsort(folds, kind="stable"), np.tile(is_case, (len(indices), 1))
    for row, index in zip(labels, indices, strict=True):
        if index:
            noise = generator(seed, "signature shuffles", index).random(len(folds))
            row[by_fold] = is_case[np.argsort(folds + noise / 2)]
    return labels


def fold_counts(
    variants: Sequence[Sample], family: str, method: Method, test: Labels, labels: Labels
) -> NDArray[np.int64]:
    """Return variants x labellings x (cases, controls) called cases among the `test` people.

    The variants differ only in the analytes they exclude, so they share one screen.
    """
    sign, panel = SIGNS[family], variants[0].panel
    scaling = panel.take(~test).scaling()
    known, unknown = (scaling.apply(panel.values[rows], sign) for rows in (~test, test))
    taught, truth = np.ascontiguousarray(labels[:, ~test]), labels[:, test]
    allowed = [sample.take(~test).allowed(taught) for sample in variants]
    screened = screen(known, sign, taught, allowed, method.top_pairs)
    called, counts = np.empty(truth.shape, bool), []
    for number, cuts in enumerate(screened):
        redo = _differing(screened[number - 1], cuts, len(labels)) if number else True
        redo = np.broadcast_to(redo, len(labels))
        called[redo] = 2 * labels[0].sum() > labels.shape[1]  # with no feature, the majority
        _classify(known, unknown, cuts[redo[cuts["labelling"]]], sign, taught, method, called)
        counts.append([(called & truth).sum(axis=1), (called & ~truth).sum(axis=1)])
    return np.array(counts).transpose(0, 2, 1)


def _differing(one: Cuts, other: Cuts, labellings: int) -> Labels:
    """The labellings whose candidates are not the same in the two screens."""
    codes = [x["labelling"] << 44 | x["first"] << 22 | x["second"] for x in (one, other)]
    unshared = np.setxor1d(codes[0], codes[1], assume_unique=True)
    return np.bincount(unshared >> 44, minlength=labellings) > 0


def _classify(
    known: Values,
    unknown: Values,
    cuts: Cuts,
    sign: int,
    labels: Labels,
    method: Method,
    called: Labels,
) -> None:
    def starts(cuts: Cuts) -> Rows:
        return np.searchsorted(cuts["labelling"], np.arange(len(labels) + 1))

    binary = dichotomise(known, cuts, sign)
    cuts = cuts[quick_covers(binary, starts(cuts), labels, method.alpha, method.beta)]
    discriminate(known, unknown, cuts, sign, starts(cuts), labels, called)


@kernel(reorder=True)
def discriminate(
    known: Values,
    unknown: Values,
    cuts: Cuts,
    sign: int,
    starts: Rows,
    labels: Labels,
    called: Labels,
) -> None:
    """For each labelling that has features, call the `unknown` people by a linear discriminant.

    The features are standardised, and their pooled covariance is shrunk towards a sphere.
    """
    n = known.shape[1]
    for b in range(len(labels)):
        own, is_case = cuts[starts[b] : starts[b + 1]], labels[b]
        k, cases = len(own), 0
        if not k:
            continue
        for i in range(n):
            cases += is_case[i]
        residuals, factor = np.empty((k, n)), np.empty((k, k))
        gap, middle, sd, sphere = np.empty(k), np.empty(k), np.empty(k), 1e-12
        for j in range(k):
            one, other, row = known[own[j].first], known[own[j].second], residuals[j]
            total = in_cases = squares = 0.0
            for i in range(n):
                row[i] = one[i] + sign * other[i]
                total += row[i]
                in_cases += row[i] * is_case[i]
            high, low = in_cases / cases, (total - in_cases) / (n - cases)
            for i in range(n):
                row[i] -= high if is_case[i] else low
                squares += row[i] ** 2
            sd[j] = np.sqrt(squares / n + (high - low) ** 2 * cases * (n - cases) / n**2)
            gap[j], middle[j] = (high - low) / sd[j], (high + low) / 2
            sphere += SHRINKAGE * squares / (n * k * sd[j] ** 2)
        for j in range(k):  # Cholesky's factor, and the forward solve
            for m in range(j + 1):
                entry = 0.0
                for i in range(n):
                    entry += residuals[j, i] * residuals[m, i]
                entry *= (1 - SHRINKAGE) / (n * sd[j] * sd[m])
                for i in range(m):
                    entry -= factor[j, i] * factor[m, i]
                factor[j, m] = np.sqrt(entry + sphere) if m == j else entry / factor[m, m]
            for m in range(j):
                gap[j] -= factor[j, m] * gap[m]
            gap[j] /= factor[j, j]
        for j in range(k - 1, -1, -1):
            for m in range(j + 1, k):
                gap[j] -= factor[m, j] * gap[m]
            gap[j] /= factor[j, j]
        for i in range(unknown.shape[1]):
            score = np.log(cases / (n - cases))
            for j in range(k):
                value = unknown[own[j].first, i] + sign * unknown[own[j].second, i]
                score += gap[j] * (value - middle[j]) / sd[j]
            called[b, i] = score > 0
