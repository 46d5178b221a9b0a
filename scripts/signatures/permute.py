"""Run one shard of the permutation test."""

import numpy as np

from adniflow.jobs import logged
from adniflow.signatures.contrasts import Study
from adniflow.signatures.permutation import permutation_counts

with logged(snakemake.log[0]):
    study = Study.read(snakemake.input, snakemake.params.seed)
    part = int(snakemake.wildcards.shard), snakemake.params.shards
    np.save(snakemake.output[0], permutation_counts(study, snakemake.params.settings, *part))
