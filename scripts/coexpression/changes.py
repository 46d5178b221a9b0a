"""Write what the paper lists, and its null."""

import numpy as np

from adniflow.coexpression.pathways import cluster_enrichment
from adniflow.coexpression.refits import read_procedure
from adniflow.jobs import logged
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    params = snakemake.params
    procedure = read_procedure(snakemake.input, params.settings)
    shards = [np.load(path) for path in snakemake.input.shards]
    results = {
        "changing_edges": procedure.observed.edge_table(),
        "cluster_pathways": cluster_enrichment(procedure.observed, procedure.pathways).sort_values(
            "p", kind="stable"
        ),
        "hubs": procedure.hub_table(shards),
        "nulls": procedure.null_table(shards),
        "gene_trends": procedure.gene_table(shards),
    }
    for name, table in results.items():
        write_result(table, snakemake.output[name])
