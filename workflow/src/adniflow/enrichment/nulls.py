"""Null statistics in blocks of shuffles, so that memory does not grow with their number."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from adniflow.enrichment.proteins import ProteinTest
from adniflow.stats.draws import Draws, progress

BLOCK = 500
ENOUGH = 20_000  # lets one set among a thousand reach q = 0.05

Block = tuple[str, NDArray[np.float64]]


def permutation_count(settings: Mapping[str, Any], standing: str) -> int:
    count = settings["permutations"]
    if standing == "validated":
        return settings["validated_permutations"] or max(min(10 * count, ENOUGH), count)
    return count


def draws_of(settings: Mapping[str, Any], seed: int, standing: str) -> Draws:
    """Return the shuffles of the published or the validated tests."""
    return Draws(seed, "enrichment", range(permutation_count(settings, standing)))


def null_blocks(tests: Mapping[str, ProteinTest], draws: Draws) -> Iterator[Block]:
    """Yield (label, proteins x shuffles). The tests are of the same people, and share shuffles."""
    people = len(next(iter(tests.values())).outcome)
    for start in progress(range(0, len(draws), BLOCK), f"blocks of {BLOCK} shuffles"):
        shuffles = replace(draws, indices=draws.indices[start : start + BLOCK]).permutations(people)
        for label, test in tests.items():
            yield label, test.shuffled(shuffles)


def write_blocks(blocks: Iterable[Block], path: str | Path) -> None:
    with ZipFile(path, "w") as archive:
        for index, (label, block) in enumerate(blocks):
            with archive.open(f"{index} {label}", "w", force_zip64=True) as member:
                np.save(member, block)


@dataclass(frozen=True)
class StoredNull:
    """The blocks of one label in the shards' files. It can be iterated more than once."""

    paths: Sequence[str | Path]
    label: str

    def __iter__(self) -> Iterator[NDArray[np.float64]]:
        for path in self.paths:
            with ZipFile(path) as archive:
                for name in archive.namelist():
                    if name.partition(" ")[2] == self.label:
                        with archive.open(name) as member:
                            yield np.lib.format.read_array(member)
