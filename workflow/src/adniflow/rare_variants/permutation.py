"""The network test: each gene's propagated score statistic against the largest under the null.

With U the genes' score statistics, the unsigned test takes K'U. The signed test takes K'|U|,
which is the paper's score with its signs learnt anew in every draw.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from adniflow.rare_variants.cohorts import Sample
from adniflow.rare_variants.null import NullModel
from adniflow.rare_variants.propagation import propagate
from adniflow.rare_variants.scoring import Marked
from adniflow.stats.draws import Draws
from adniflow.stats.multiplicity import permutation_p

LEVEL = 0.05
_BLOCK = 256  # draws
_HELD = 2**26  # statistics; more are computed twice and not kept
_TIE = 1e-5  # in SD: single precision cannot tell closer statistics apart


@dataclass(frozen=True)
class Calibration:
    """The unsigned statistics' mean and 1/SD by gene, and the largest |z| of each draw."""

    mean: np.ndarray
    scale: np.ndarray
    maxima: np.ndarray

    def p_fwer(self, statistics: np.ndarray) -> np.ndarray:
        """Judge the statistics of new outcomes, as if each had been standardised with the rest."""
        z = np.abs(statistics - self.mean) * self.scale
        return _share_as_large(z / np.sqrt(1 + z**2 / (len(self.maxima) + 1)), self.maxima)

    def write(self, path: str | Path) -> None:
        np.savez(path, **vars(self))

    @classmethod
    def read(cls, path: str | Path) -> "Calibration":
        with np.load(path) as saved:
            return cls(**saved)


@dataclass(frozen=True)
class NetworkTest:
    """The tested people's marks (people x genes) and null model, on a network."""

    marks: sparse.csc_array
    adjacency: sparse.csr_array
    alpha: float
    null: NullModel

    @classmethod
    def of(cls, marked: Marked, sample: Sample, alpha: float) -> "NetworkTest":
        return cls(marked.marks[sample.tested], marked.network.adjacency, alpha, sample.null)

    def statistics(self, residuals: np.ndarray, signed: bool = False) -> np.ndarray:
        """Return a row of statistics for each row of residuals."""
        sums = (self.marks.T @ residuals.T).T / np.sqrt(self.null.variance.mean())
        sums[np.abs(sums) < 1e-6] = 0  # rounding, where everyone is a carrier
        return propagate(np.abs(sums) if signed else sums, self.adjacency, self.alpha)

    def run(self, draws: Draws, signed: bool = False) -> tuple[pd.DataFrame, Calibration]:
        """Return each gene's `z`, `p` and `p_fwer`. Memory does not grow with the draws."""
        observed = self.statistics(self.null.residuals(self.null.outcome[None]), signed)[0]

        def blocks() -> Iterator[np.ndarray]:
            generators = iter(draws)
            for start in range(0, len(draws), _BLOCK):
                batch = [next(generators) for _ in draws.indices[start : start + _BLOCK]]
                yield self.statistics(self.null.residuals(self.null.draw(batch)), signed)

        held = list(blocks()) if len(draws) * len(observed) <= _HELD else None
        mean, scale, skewness = _moments(observed, held or blocks(), len(draws))

        def standardise(statistics: np.ndarray) -> np.ndarray:
            t = (statistics - mean) * scale
            if not signed:
                return np.abs(t)
            z = 6 / skewness * (np.cbrt(1 + skewness * t / 2) - 1) + skewness / 6
            return np.where(scale > 0, z, 0)

        z, exceeding, maxima = standardise(observed), np.zeros(len(observed)), []
        for block in map(standardise, held or blocks()):
            exceeding += (block >= z - _TIE).sum(axis=0)
            maxima.append(block.max(axis=1))
        largest = np.sort(np.concatenate(maxima))
        table = pd.DataFrame({"z": z, "p": permutation_p(exceeding, len(draws))})
        table["p_fwer"] = _share_as_large(z, largest)
        table["direction"] = np.sign((observed - mean) * scale).astype(int)
        return table, Calibration(mean, scale, largest)


def both_tests(
    test: NetworkTest, genes: np.ndarray, draws: Draws
) -> tuple[pd.DataFrame, Calibration]:
    """Return the unsigned test with the signed one beside it, strongest gene first."""
    table, calibration = test.run(draws)
    signed = test.run(draws, signed=True)[0][["z", "p_fwer"]].add_suffix("_signed")
    table = pd.concat([pd.DataFrame({"gene": genes}), table, signed], axis="columns")
    return table.sort_values("z", ascending=False, kind="stable", ignore_index=True), calibration


def null_draws(seed: int, permutations: int) -> Draws:
    return Draws(seed, "network test", range(permutations))


def _moments(
    observed: np.ndarray, blocks: Iterator[np.ndarray] | list[np.ndarray], draws: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return mean, 1/SD and skewness over the draws and the observed row, which is the origin."""
    sums = np.zeros((3, len(observed)))
    for block in blocks:
        offset = (block - observed).astype(float)
        square = offset * offset
        sums += offset.sum(axis=0), square.sum(axis=0), (square * offset).sum(axis=0)
    first, second, third = sums / (draws + 1)
    sd = np.sqrt(np.maximum(second - first**2, 0))
    scale = np.divide(1, sd, out=np.zeros(len(sd)), where=sd > 1e-5 * np.abs(observed) + 1e-30)
    skewness = (third - 3 * first * second + 2 * first**3) * scale**3
    return observed + first, scale, np.maximum(skewness, 0.01)


def _share_as_large(z: np.ndarray, sorted_maxima: np.ndarray) -> np.ndarray:
    draws = len(sorted_maxima)
    return permutation_p(draws - np.searchsorted(sorted_maxima, z - _TIE), draws)
