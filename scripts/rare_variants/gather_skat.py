"""Join the shards of the gene-based tests."""

import pandas as pd

from adniflow.jobs import logged
from adniflow.tables.results import read_result, write_result

with logged(snakemake.log[0]):
    table = pd.concat(map(read_result, snakemake.input.parts), ignore_index=True)
    table["p_bonferroni"] = table["p_skato"] * table.groupby("cohort")["gene"].transform("size")
    table["p_bonferroni"] = table["p_bonferroni"].astype(float).clip(upper=1)
    write_result(table.sort_values(["cohort", "p_skato", "gene"]), snakemake.output.skat)
