"""Put each signature's published accuracy beside its nested one and its permutation test."""

import numpy as np
import pandas as pd

from adniflow.jobs import logged
from adniflow.signatures.accuracy import accuracy_table, gather, permutation_tests
from adniflow.signatures.contrasts import Study
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    study = Study.read(snakemake.input, snakemake.params.seed)
    tables = gather(map(pd.read_pickle, snakemake.input.evaluated))
    counts = sum(map(np.load, snakemake.input.permuted))
    tests, tables["null"] = permutation_tests(study, snakemake.params.families, counts)
    tables["accuracy"] = accuracy_table(tables.pop("evaluations"), tests)
    for name, table in tables.items():
        write_result(table, snakemake.output[name])
