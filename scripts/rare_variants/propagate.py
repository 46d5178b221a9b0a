"""Diffuse each person's carrier marks over the network."""

import numpy as np

from adniflow.jobs import logged
from adniflow.rare_variants.cohorts import read_samples
from adniflow.rare_variants.scoring import Marked

with logged(snakemake.log[0]):
    params = snakemake.params
    samples = read_samples(params.cohorts, snakemake.input)
    for sample, path in zip(samples, snakemake.output.scores, strict=True):
        marked = Marked.read(sample.paths["marked"]).signed(sample.outcome, params.direction)
        people, genes = sample.people.index.to_numpy(str), marked.network.genes
        np.savez(path, scores=marked.scores(params.settings), people=people, genes=genes)
