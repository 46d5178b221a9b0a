"""Error rates and power of the co-expression tests.

Run as `python -m tests.calibration.coexpression [null] [refits] [power]`; by default all three.
"""

import sys

import networkx as nx
import numpy as np
import pandas as pd

from adniflow.coexpression import edge_trends, split_stages
from adniflow.coexpression.edges import critical_weights, independence_null
from adniflow.coexpression.refits import EDGES, GENES, SHIFT, Procedure
from adniflow.coexpression.trends import contrast, detectable_change
from adniflow.stats.draws import Draws, generator
from tests.support import shared

SIZES, METHODS = (225, 193, 202, 42), ("fused", "residual")
SHAPES = {
    "grows from 0": (0, 1 / 3, 2 / 3, 1),
    "fades to 0": (1, 2 / 3, 1 / 3, 0),
    "changes sign": (-1 / 2, -1 / 6, 1 / 6, 1 / 2),
    "appears in the last stage": (0, 0, 0, 1),
}
NULLS = ("Gaussian", "t(5)", "own means and variances", "9, 15 and 7 people", "GSE7390, shuffled")


def simulate(rng, genes, sizes=SIZES, steps=None, planted=0):
    """A scale-free network under three latent factors. `planted` disjoint pairs take the partial
    correlations `steps`, or their negatives. Returns the stages' values and each pair's sign."""
    graph = nx.barabasi_albert_graph(genes, 2, seed=int(rng.integers(2**31)))
    links = np.triu(nx.to_numpy_array(graph) * rng.uniform(0.3, 0.6, (genes, genes)))
    links *= rng.choice([-1, 1], links.shape)
    links += links.T
    load = np.abs(links).sum(axis=1) + 1
    precision = np.eye(genes) + 0.8 * links / np.sqrt(np.outer(load, load))
    first, second = np.sort(rng.permutation(genes)[: 2 * planted].reshape(-1, 2)).T
    signs, loadings, parts = rng.choice([-1, 1], planted), rng.normal(0, 0.35, (3, genes)), []
    for stage, n in enumerate(sizes):
        if planted:
            precision[first, second] = precision[second, first] = -steps[stage] * signs
        own = rng.normal(size=(n, genes)) @ np.linalg.cholesky(np.linalg.inv(precision)).T
        parts.append(own + rng.normal(size=(n, 3)) @ loadings)
    return parts, dict(zip(zip(first, second, strict=True), signs, strict=True))


def staged(parts):
    labels = pd.Series(np.repeat(range(len(parts)), [len(part) for part in parts]))
    return split_stages(pd.DataFrame(np.vstack(parts)), labels, range(len(parts)))


def null_stages(scenario, rng, genes):
    if scenario.startswith("GSE"):
        table = pd.read_csv(shared("data/gse7390_breast_grade/expression.csv")).iloc[:, 5:]
        values = rng.permutation(table.sample(genes, axis=1, random_state=rng).to_numpy())
        return staged(np.split(values, [30, 113]))
    parts, _ = simulate(rng, genes, (9, 15, 7) if scenario.startswith("9") else SIZES)
    if scenario == "t(5)":
        parts = [part / np.sqrt(rng.chisquare(5, (len(part), 1)) / 5) for part in parts]
    elif scenario.startswith("own"):
        parts = [part * rng.uniform(0.5, 2, genes) + rng.normal(size=genes) for part in parts]
    return staged(parts)


def edge_errors(scenario, method, repeats, genes=20, permutations=59):
    """Return the share of null data sets with any call, by `p_fwer` and by `q`."""
    least = []
    for repeat in range(repeats):
        stages = null_stages(scenario, generator(1, scenario, repeat), genes)
        table = edge_trends(stages, permutations, method=method, seed=repeat)
        least.append([table["p_fwer"].min(), table["q"].min()])
    return (np.array(least) <= 0.05).mean(axis=0)


def refit_errors(repeats, genes=20):
    """Return how often each test of the paper's summaries rejects, with 39 shuffles (19 for gene
    trends). The last entry standardises the gene trends by the shuffles alone."""
    calls = []
    for repeat in range(repeats):
        stages = null_stages("Gaussian", generator(1, "refits", repeat), genes)
        genes_apart = independence_null(
            stages, stages.fit(0.1, 0.03), Draws(repeat, "genes", range(19)), 19
        )
        procedure = Procedure(stages, (0.1, 0.03), critical_weights([genes_apart], 19), {})
        shards = [
            procedure.null(Draws(repeat, "labels", part)) for part in (range(19), range(19, 39))
        ]
        p = procedure.null_table(shards).set_index("quantity")["p"]
        table = procedure.gene_table(shards[:1]).sort_index()
        null = pd.DataFrame(shards[0]["trends"].reshape(19, -1))
        observed = procedure.observed.centrality.reshape(4, -1).T @ contrast(stages.sizes)
        spread = null.std().where(null.std() > 1e-9)
        apart = ((observed - null.mean()) / spread).abs().max() > (
            (null - null.mean()) / spread
        ).abs().max(axis=None)
        calls.append([*(p[[EDGES, GENES, SHIFT]] <= 0.05), table["p_fwer"].min() <= 0.05, apart])
    names = [
        EDGES,
        GENES,
        SHIFT,
        "Any gene trend",
        "Any gene trend, observed left out of mean and SD",
    ]
    return pd.Series(np.mean(calls, axis=0), names)


def power(shape, change, method, repeats, genes=75, planted=12):
    """Return the share of planted edges found and of calls that are false, by `q`; then the
    share found, and of data sets with a false call, by `p_fwer`."""
    steps, rows = change * np.array(SHAPES[shape]), []
    for repeat in range(repeats):
        parts, signs = simulate(generator(1, shape, repeat), genes, SIZES, steps, planted)
        table = edge_trends(staged(parts), 59, method=method, seed=repeat)
        truth = np.array(
            [signs.get(pair, 0) for pair in zip(table["gene_a"], table["gene_b"], strict=True)]
        )
        true = truth * np.sign(steps[-1] - steps[0]) * table["z"] > 0
        by_q, by_fwer = table["q"] <= 0.05, table["p_fwer"] <= 0.05
        false_share = (by_q & ~true).sum() / max(by_q.sum(), 1)
        rows.append(
            [
                (by_q & true).sum() / planted,
                false_share,
                (by_fwer & true).sum() / planted,
                (by_fwer & ~true).any(),
            ]
        )
    return np.mean(rows, axis=0)


def show(rows, *columns):
    print(pd.DataFrame(rows, columns=columns).to_markdown(index=False, floatfmt=".3f"), flush=True)


if __name__ == "__main__":
    asked = sys.argv[1:] or ["null", "refits", "power"]
    if "null" in asked:
        rows = [(name, *(x for m in METHODS for x in edge_errors(name, m, 500))) for name in NULLS]
        show(rows, "Null", *(f"{m}, {rule}" for m in METHODS for rule in ("`p_fwer`", "`q`")))
    if "refits" in asked:
        show(refit_errors(500).items(), "Test", "Rejected")
    if "power" in asked:
        cases = [(shape, 0.4) for shape in SHAPES]
        cases.append(("grows from 0", round(detectable_change(np.array(SIZES), 75), 2)))
        rows = [
            (f"{shape}, by {change}", m, *power(shape, change, m, 25))
            for shape, change in cases
            for m in METHODS
        ]
        show(
            rows,
            "Planted change",
            "Test",
            "Found by `q`",
            "False share",
            "Found by `p_fwer`",
            "Any false",
        )
