"""Benchmarks of the rare-variant study."""

import numpy as np
from scipy import sparse

from adniflow.rare_variants import propagate
from tests.benchmarks.harness import Row, timed


def propagation(folder):
    rng, genes = np.random.default_rng(0), 13_310
    pull = rng.lognormal(0, 1, genes)
    ends = rng.choice(genes, (2, 11 * genes), p=pull / pull.sum())
    links = sparse.csr_array((np.ones(ends.shape[1]), ends), (genes, genes))
    links = (links + links.T > 0).astype(float)
    marks = sparse.csc_array(rng.random((808, genes)) < 0.01, dtype=float)

    def power_iteration():
        flow = sparse.csr_array(links * (0.5 / np.maximum(links.sum(axis=0), 1)))
        scores = source = np.ascontiguousarray(marks.T.toarray()) / 2
        while True:
            scores, before = flow @ scores + source, scores
            if np.abs(scores - before).max() < 1e-6:
                return scores.T

    ours, timing = timed(lambda: propagate(marks, links, 0.5))
    theirs, peer = timed(power_iteration, repeats=1)
    np.testing.assert_allclose(ours, theirs, atol=2e-6)
    yield Row("SciPy power iteration", timing, peer.ours)


TASKS = [propagation]
