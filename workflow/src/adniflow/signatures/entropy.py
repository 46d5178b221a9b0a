"""Fayyad and Irani's entropy filter, with one cut per feature.

Whether a cut passes depends only on the numbers of people and of cases below it. So a feature is
sorted once, a running count of cases is compared with a band for many labellings side by side,
and only the few labellings that leave the band are searched for their best cut.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from adniflow.signatures.features import Features, Labels, Values, blocks
from adniflow.signatures.scores import matthews
from adniflow.stats.compiled import kernel

_COUNTS = ("labelling", "first", "second", "cases_above", "controls_above")
CUT = np.dtype(
    [(name, np.int64) for name in _COUNTS] + [(name, float) for name in ("cut", "margin", "mcc")]
)
Cuts = NDArray[np.void]

_TIE = 1e-9
_LANES = 64  # labellings are padded to a multiple, so that vector loops have no slow remainder


def entropy_filter(values: Values, is_case: Labels) -> pd.DataFrame:
    """Return the features (rows of `values`) whose best cut pays for its description length.

    Indexed by row, with the `cut`, the people above it, |MCC| and the `margin` in bits.
    """
    values, labels = np.ascontiguousarray(values, float), np.asarray(is_case, bool)[None]
    cuts = np.concatenate([np.empty(0, CUT), *passing_cuts(values, blocks(len(values), 0), labels)])
    return describe_cuts(cuts).set_axis(cuts["first"])


def describe_cuts(cuts: Cuts) -> pd.DataFrame:
    names = ("cut", "mcc", "controls_above", "cases_above", "margin")
    return pd.DataFrame({name: cuts[name] for name in names})


def passing_cuts(scaled: Values, family: Iterable[Features], labels: Labels) -> Iterable[Cuts]:
    """Yield, block by block, the cuts that pass under each row of `labels`.

    `scaled` is analytes x people. Every labelling has the same number of cases.
    """
    n, cases = labels.shape[1], int(labels[0].sum())
    tables, marks = _tables(n, cases), np.ascontiguousarray(labels).view(np.uint8)
    lanes = np.zeros((n, -(-len(labels) // _LANES) * _LANES), np.int16 if n < 2**15 else np.int32)
    lanes[:, : len(labels)] = labels.T
    band, low_bits = tables[2].astype(lanes.dtype), (1 << n.bit_length()) - 1
    found = np.empty(0, CUT)
    for block in family:
        if len(found) < len(block) * len(labels):
            found = np.empty(len(block) * len(labels), CUT)
        source = (scaled, block.first, block.second, block.sign)
        keys = _sort_keys(*source, low_bits)
        keys.sort(axis=1)
        cuts = found[
            : _scan(*source, keys, low_bits, marks, lanes, band, *tables[:2], found)
        ].copy()
        cuts["mcc"] = abs(matthews(cuts["cases_above"], cuts["controls_above"], cases, n - cases))
        yield cuts


def features_of(cuts: Cuts, sign: int) -> Features:
    return Features(cuts["first"].copy(), cuts["second"].copy(), sign)


@lru_cache(maxsize=8)
def _tables(n: int, cases: int) -> tuple[Values, Values, NDArray[np.int64]]:
    """By people and cases below a cut: n x its entropy, and its margin. Then, by people, the
    band of cases within which no cut passes."""
    size, ones = np.arange(n + 1)[:, None], np.arange(cases + 1)
    bits = size[:, 0] * np.log2(np.maximum(size[:, 0], 1))

    def entropy(size: np.ndarray, ones: np.ndarray) -> tuple[Values, Values]:
        """Size x entropy, and the number of classes x entropy."""
        total = bits[size] - bits[ones] - bits[np.maximum(size - ones, 0)]
        return total, 2 * total / np.maximum(size, 1)  # a side with one class has no entropy

    whole, whole_cost = entropy(np.array(n), np.array(cases))
    (low, low_cost), (high, high_cost) = entropy(size, ones), entropy(n - size, cases - ones)
    gain = whole - low - high
    margin = gain - np.log2(7 * max(n - 1, 1)) + whole_cost - low_cost - high_cost
    margin[(gain <= _TIE) | (ones > size) | (cases - ones > n - size)] = -np.inf
    few = ones * n < size * cases
    least = np.where((margin > 0) & few, ones, -1).max(axis=1) + 1
    most = np.where((margin > 0) & ~few, ones, cases + 1).min(axis=1) - 1
    return low + high, margin, np.array([least, most])


@kernel()
def _sort_keys(
    scaled: np.ndarray, first: np.ndarray, second: np.ndarray, sign: int, low_bits: int
) -> np.ndarray:
    """32-bit integers that sort as the rounded values do, with the person in the low bits.

    Sorting them is several times quicker than sorting indices by value.
    """
    n = scaled.shape[1]
    keys, rounded = np.empty((len(first), n), np.int32), np.empty(n, np.float32)
    bits = rounded.view(np.int32)
    for j in range(len(first)):
        one, other, row = scaled[first[j]], scaled[second[j]], keys[j]
        for i in range(n):
            rounded[i] = one[i] + sign * other[i]
        for i in range(n):
            row[i] = (bits[i] ^ (bits[i] >> 31 & 0x7FFFFFFF)) & ~low_bits | i
    return keys


@kernel()
def _scan(
    scaled: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
    sign: int,
    keys: np.ndarray,
    low_bits: int,
    labels: np.ndarray,
    lanes: np.ndarray,
    band: np.ndarray,
    entropy: np.ndarray,
    margin: np.ndarray,
    found: np.ndarray,
) -> int:
    """Write each passing cut into `found`, and return their number."""
    n, cases, count = keys.shape[1], entropy.shape[1] - 1, 0
    order, values = np.empty(n, np.uint32), np.empty(n)
    running, outside = np.zeros_like(lanes[0]), np.zeros_like(lanes[0])
    for j in range(len(keys)):
        one, other, row = scaled[first[j]], scaled[second[j]], keys[j]
        for i in range(n):
            values[i], order[i] = one[i] + sign * other[i], row[i] & low_bits
        for i in range(1, n):
            if not (row[i] ^ row[i - 1]) & ~low_bits:  # equal once rounded
                person, at = order[i], i
                while at and values[order[at - 1]] > values[person]:
                    order[at] = order[at - 1]
                    at -= 1
                order[at] = person
        if len(labels) > 1:
            _leave_band(order, lanes, band, running, outside)
        else:
            outside[0] = ones = 0
            for size in range(1, n):
                ones += labels[0, order[size - 1]]
                if ones < band[0, size] or ones > band[1, size]:
                    outside[0] = 1
                    break
        for b in range(len(labels)):
            if not outside[b]:
                continue
            best, ones, at, ones_at = np.inf, 0, 0, 0
            for size in range(1, n):
                ones += labels[b, order[size - 1]]
                left = entropy[size, np.uint64(ones)]
                if left < best and values[order[size - 1]] < values[order[size]]:
                    best, at, ones_at = left - _TIE, size, ones
            if margin[at, ones_at] > 0:
                lower, higher = values[order[at - 1]], values[order[at]]
                middle, cut = (lower + higher) / 2, found[count]
                cut.cut = middle if middle < higher else lower  # neighbouring floats have no middle
                cut.labelling, cut.first, cut.second = b, first[j], second[j]
                cut.cases_above, cut.controls_above = cases - ones_at, n - at - cases + ones_at
                cut.margin = margin[at, ones_at]
                count += 1
    return count


@kernel()
def _leave_band(
    order: np.ndarray, lanes: np.ndarray, band: np.ndarray, running: np.ndarray, outside: np.ndarray
) -> None:
    """Mark the labellings (columns of `lanes`) whose running count of cases leaves the band."""
    narrow = lanes.dtype.type  # without the casts, the lanes would be 64 bits wide
    for b in range(len(running)):
        running[b] = outside[b] = 0
    for size in range(1, len(order), 2):
        one, two = lanes[order[size - 1]], lanes[order[size]]
        least, most = band[0, size], band[1, size]
        next_least, next_most = band[0, size + 1], band[1, size + 1]
        for b in range(len(running)):
            ones = narrow(running[b] + one[b])
            running[b] = more = narrow(ones + two[b])
            outside[b] |= (ones < least) | (ones > most) | (more < next_least) | (more > next_most)


@kernel()
def dichotomise(scaled: Values, cuts: Cuts, sign: int) -> Labels:
    """Return cuts x people: who lies above each."""
    above = np.empty((len(cuts), scaled.shape[1]), np.bool_)
    for j in range(len(cuts)):
        one, other, cut, row = scaled[cuts[j].first], scaled[cuts[j].second], cuts[j].cut, above[j]
        for i in range(len(row)):
            row[i] = one[i] + sign * other[i] > cut
    return above
