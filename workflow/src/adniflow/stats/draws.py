"""Seeded random draws. Draw `i` of an analysis depends only on (seed, analysis, i)."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm


def generator(seed: int, analysis: str, index: int = 0) -> np.random.Generator:
    """Return the random generator of one draw."""
    return np.random.default_rng([seed, zlib.crc32(analysis.encode()), index])


@dataclass(frozen=True)
class Draws:
    """Some of the draws of one analysis. Iterating gives a generator for each."""

    seed: int
    analysis: str
    indices: range

    def __len__(self) -> int:
        return len(self.indices)

    def __iter__(self) -> Iterator[np.random.Generator]:
        for index in progress(self.indices, self.analysis):
            yield generator(self.seed, self.analysis, index)

    def shard(self, shard: int | str, shards: int) -> "Draws":
        """Return part `shard` (from 0) of `shards` consecutive parts. A part may be empty."""
        start, stop = (len(self) * (int(shard) + end) // shards for end in (0, 1))
        return replace(self, indices=self.indices[start:stop])

    def permutations(self, n: int) -> NDArray[np.int32]:
        """Return a shuffle of 0..n-1 for each draw, one per row."""
        return np.array([rng.permutation(n) for rng in self], dtype=np.int32).reshape(-1, n)


def progress(steps: range, label: str) -> Iterator[int]:
    """Count through `steps`; a loop that takes long reports how much is left."""
    layout = "{desc}: {n_fmt} of {total_fmt}, about {remaining} left\n"
    yield from tqdm(steps, desc=label, bar_format=layout, delay=15, mininterval=15, leave=False)
