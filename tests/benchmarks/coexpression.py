"""Benchmarks of the co-expression study."""

from dataclasses import replace
from functools import partial

import numpy as np

from adniflow.coexpression import fit_fused
from tests.benchmarks.harness import Row, run_python, timed
from tests.calibration.coexpression import simulate, staged

ADMM = """
import time
import numpy as np
from gglasso.solver.admm_solver import ADMM_MGL

def solve(S, steps):
    start = np.array([np.eye(S.shape[1])] * len(S))
    return ADMM_MGL(S, {l1}, {l2}, "FGL", start, tol={tol}, rtol={tol}, max_iter=steps)[0]["Theta"]

S, seconds = np.load("covariances.npy"), []
solve(S[:, :5, :5].copy(), 5)  # compiles
for _ in range({repeats}):
    start = time.process_time()
    theta = solve(S, 1000)
    seconds.append(time.process_time() - start)
np.save("theta.npy", theta)
print(min(seconds))
"""


def compare(folder, genes, l1, l2, peer_tolerance, largest_error, repeats):
    """Time GGLasso, then ours at the loosest tolerance that comes as close to the optimum."""
    covariances = staged(simulate(np.random.default_rng(0), genes)[0]).covariances
    np.save(folder / "covariances.npy", covariances)
    seconds = run_python(ADMM.format(l1=l1, l2=l2, tol=peer_tolerance, repeats=repeats), folder)
    optimum, first = timed(lambda: fit_fused(covariances, l1, l2, tolerance=1e-9), repeats=1)
    theirs = np.abs(np.load(folder / "theta.npy") - optimum.precision).max()
    assert theirs <= largest_error
    for tolerance in theirs / 3.0 ** np.arange(8):
        fit, timing = timed(partial(fit_fused, covariances, l1, l2, tolerance=tolerance), repeats)
        if (ours := np.abs(fit.precision - optimum.precision).max()) <= theirs:
            break
    assert ours <= theirs
    note = f"l1 {l1}, l2 {l2}; largest error {ours:.0e}, the peer's {theirs:.0e}"
    return Row("GGLasso", replace(timing, first_call=first.first_call), seconds, note)


def fused_p75(folder):
    yield compare(folder, 75, 0.05, 0.005, 1e-11, 1e-6, repeats=5)


def fused_p500(folder):
    yield compare(folder, 500, 0.2, 0.05, 1e-10, 2e-3, repeats=1)


TASKS = [fused_p75, fused_p500]
