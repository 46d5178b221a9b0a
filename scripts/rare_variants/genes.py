"""Count variants and carriers by gene."""

import pandas as pd

from adniflow.jobs import logged
from adniflow.rare_variants.burden import gene_table
from adniflow.tables.genetics import Genotypes
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    files = zip(snakemake.input.genotypes, snakemake.input.variants, strict=True)
    tables = [
        gene_table(Genotypes.read({"genotypes": one, "variants": other})) for one, other in files
    ]
    table = pd.concat(tables, keys=snakemake.params.cohorts, names=["cohort"]).reset_index("cohort")
    write_result(table, snakemake.output.genes)
