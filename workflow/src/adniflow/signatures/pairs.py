"""Pairs of people, and the binary features that serve them.

A feature serves a case and a control if it differs between them, and two people of one class
if it agrees.
"""

import numpy as np
from numpy.typing import NDArray

Binary = NDArray[np.bool_]


def pack(bits: Binary) -> NDArray[np.uint64]:
    """Pack each row into 64-bit words."""
    packed = np.zeros((len(bits), -(-bits.shape[1] // 64) * 8), dtype=np.uint8)
    packed[:, : -(-bits.shape[1] // 8)] = np.packbits(bits, axis=1, bitorder="little")
    return packed.view(np.uint64)


def unpack(words: NDArray[np.uint64], width: int) -> Binary:
    return np.unpackbits(words.view(np.uint8), axis=1, count=width, bitorder="little").view(bool)


def serving(binary: Binary, is_case: Binary) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    """Return the packed features (rows of `binary`) serving each between and each within pair."""
    patterns, full = pack(binary.T), pack(np.ones((1, len(binary)), dtype=bool))
    first, second = np.triu_indices(len(is_case), 1)
    differing, between = patterns[first] ^ patterns[second], is_case[first] != is_case[second]
    return differing[between], differing[~between] ^ full


def coverage(binary: Binary, is_case: Binary) -> NDArray[np.int64]:
    """Count the case-control pairs that each feature serves."""
    cases, controls = binary[:, is_case].sum(axis=1), binary[:, ~is_case].sum(axis=1)
    return cases * ((~is_case).sum() - controls) + controls * (is_case.sum() - cases)


def essential(rows: NDArray[np.uint64], features: int) -> NDArray[np.uint64]:
    """Sort rows that can be served by their number of features.

    Among few features, also drop a row that contains another, as it asks nothing more.
    """
    counts = np.bitwise_count(rows).sum(axis=1, dtype=np.uint16)
    rows = rows[np.argsort(counts, kind="stable")[np.count_nonzero(counts == 0) :]]
    if features > 32:  # beyond this, few rows contain another
        return rows
    kept, left = [], rows[:, 0]
    while len(left):
        kept.append(left[0])
        left = left[left & left[0] != left[0]]
    return np.array(kept, dtype=np.uint64).reshape(-1, 1)
