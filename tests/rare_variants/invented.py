"""Invented networks and cohorts, for tests, calibration and benchmarks."""

import numpy as np
import pandas as pd
from scipy import sparse, special

from adniflow.rare_variants.cohorts import Sample
from adniflow.rare_variants.network import Network
from adniflow.rare_variants.scoring import Marked
from adniflow.settings.config import complete

SETTINGS = complete({})["rare_variants"]


def random_network(rng, genes, mean_degree=22):
    """A simple graph with log-normal degrees."""
    pull = rng.lognormal(0, 1, genes)
    ends = rng.choice(genes, (2, mean_degree * genes // 2), p=pull / pull.sum())
    ends = ends[:, ends[0] != ends[1]]
    links = sparse.csr_array((np.ones(ends.shape[1]), ends), (genes, genes))
    names = np.array([f"G{i:05}" for i in range(genes)])
    return Network(names, (links + links.T > 0).astype(float))


def random_marks(rng, load, genes, rate=0.01):
    """Carriers at uneven rates by gene, with each person's chance in proportion to `load`."""
    counts = rng.poisson(len(load) * rate * rng.lognormal(-0.5, 1, genes))
    people = rng.choice(len(load), counts.sum(), p=load / load.sum())
    places = people, np.repeat(np.arange(genes), counts)
    return (sparse.csc_array((np.ones(len(people)), places), (len(load), genes)) > 0).astype(float)


def confounded(rng, network, people, *, binary=True, intercept=0.0, rate=0.01):
    """A null cohort, in which two covariates drive both the outcome and the carrier rate."""
    covariates = pd.DataFrame({"x": rng.normal(size=people), "site": rng.integers(0, 2, people)})
    predictor = intercept + covariates["x"] + 1.5 * (covariates["site"] - 0.5)
    if binary:
        outcome = rng.random(people) < special.expit(predictor)
    else:
        outcome = predictor + rng.exponential(size=people)
    load = np.exp(0.4 * covariates["x"] + 0.7 * covariates["site"]).to_numpy()
    marked = Marked(random_marks(rng, load, len(network.genes), rate), network)
    return marked, Sample("custom", pd.DataFrame({"outcome": outcome * 1.0}), covariates)


def frames(marked):
    """The counts and edges of the public functions."""
    genes = marked.network.genes
    first, second = sparse.triu(marked.network.adjacency, format="coo").coords
    edges = pd.DataFrame({"a": genes[first], "b": genes[second]})
    return pd.DataFrame(marked.marks.toarray().astype(int), columns=genes), edges
