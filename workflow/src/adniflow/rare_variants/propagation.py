"""Diffusing marks over a network: F = G0 K, with K = (1 - alpha)(I - alpha D^-1 N)^-1."""

import math

import numpy as np
from numpy.typing import DTypeLike
from scipy import sparse

from adniflow.stats.compiled import kernel

_BLOCK = 64  # rows solved together: one cache-friendly vector per gene


def propagate(
    marks: sparse.sparray | np.ndarray,
    adjacency: sparse.csr_array,
    alpha: float,
    *,
    dtype: DTypeLike = np.float32,
    tolerance: float = 1e-7,
) -> np.ndarray:
    """Return the scores (rows x genes), stored gene by gene.

    Chebyshev iteration, with a number of steps fixed by `alpha` and `tolerance`, so that a
    row's scores do not depend on the other rows.
    """
    if not 0 <= alpha < 1:
        raise ValueError(f"alpha must be at least 0 and below 1, not {alpha}")
    degree = adjacency.sum(axis=1)
    share = np.divide(alpha, degree, out=np.zeros(len(degree)), where=degree > 0)
    flow = sparse.csr_array(adjacency * share[None, :], dtype=dtype)
    flow.eliminate_zeros()
    rate = alpha / (1 + math.sqrt(1 - alpha**2))
    steps = math.ceil(math.log(tolerance) / math.log(rate)) if alpha else 0
    links = flow.indptr.astype(np.uint32), flow.indices.astype(np.uint32), flow.data

    rows, genes = marks.shape
    marks = sparse.csr_array(marks, dtype=dtype) if sparse.issparse(marks) else marks
    scores = np.empty((genes, rows), dtype)
    source, older, newer = _aligned_zeros((3, genes, _BLOCK), dtype)
    for start in range(0, rows, _BLOCK):
        block = marks[start : start + _BLOCK].T
        width = block.shape[1]
        source[:, :width] = block if isinstance(block, np.ndarray) else block.toarray()
        source *= 1 - alpha
        older[:], newer[:], weight = 0, source, 2.0
        for _ in range(steps):
            weight = 1 / (1 - alpha**2 * weight / 4)
            _step(*links, source, newer, older, scores.dtype.type(weight))
            older, newer = newer, older
        newer[degree == 0] = source[degree == 0]
        scores[:, start : start + width] = newer[:, :width]
    return scores.T


def quantile_normalise(scores: np.ndarray) -> None:
    """Give every row the mean distribution, in place. Ties get the value at their mean rank."""
    from scipy.stats import rankdata  # slow to import, and seldom needed

    blocks = [scores[start : start + 256] for start in range(0, len(scores), 256)]
    reference = sum(np.sort(block).sum(axis=0, dtype=float) for block in blocks) / len(scores)
    for block in blocks:
        block[:] = np.take(reference, rankdata(block, axis=1).astype(np.intp) - 1)


def _aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> np.ndarray:
    """Start on a cache line, so that no vector load straddles two."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    return raw[-raw.ctypes.data % 64 :][:size].view(dtype).reshape(shape)


@kernel(reorder=True)
def _step(
    starts: np.ndarray,
    senders: np.ndarray,
    shares: np.ndarray,
    source: np.ndarray,
    newer: np.ndarray,
    older: np.ndarray,
    weight: float,
) -> None:
    """Overwrite `older` with the next iterate."""
    total = np.empty(_BLOCK, source.dtype)
    for gene in range(len(source)):
        for i in range(_BLOCK):
            total[i] = source[gene, i]
        start, stop = np.intp(starts[gene]), np.intp(starts[gene + 1])
        rest = stop - (stop - start) % 4
        for at in range(start, rest, 4):  # four links at a time halve the traffic on `total`
            a, b, c, d = senders[at], senders[at + 1], senders[at + 2], senders[at + 3]
            p, q, r, s = shares[at], shares[at + 1], shares[at + 2], shares[at + 3]
            for i in range(_BLOCK):
                total[i] += p * newer[a, i] + q * newer[b, i] + r * newer[c, i] + s * newer[d, i]
        for link in range(rest, stop):
            sender, share = senders[link], shares[link]
            for i in range(_BLOCK):
                total[i] += share * newer[sender, i]
        for i in range(_BLOCK):
            older[gene, i] += weight * (total[i] - older[gene, i])
