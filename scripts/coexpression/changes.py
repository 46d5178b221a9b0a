"""Write what the paper lists, and its null."""

import numpy as np

from adniflow.coexpression.pathways import cluster_enrichment
from adniflow.coexpression.penalties import chosen_penalties
from adniflow.coexpression.refits import Procedure
from adniflow.coexpression.stages import stages_of
from adniflow.jobs import logged
from adniflow.tables.gene_sets import sets_from_table
from adniflow.tables.results import read_result, write_result
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    params = snakemake.params
    stages = stages_of(Cohort.read(snakemake.input), params.settings)
    pathways = sets_from_table(read_result(snakemake.input.pathways))
    penalties = chosen_penalties(read_result(snakemake.input.penalties))
    procedure = Procedure(stages, penalties, np.load(snakemake.input.critical), pathways)
    shards = [np.load(path) for path in snakemake.input.shards]
    results = {
        "changing_edges": procedure.observed.edge_table(),
        "cluster_pathways": cluster_enrichment(procedure.observed, pathways).sort_values(
            "p", kind="stable"
        ),
        "hubs": procedure.hub_table(shards),
        "nulls": procedure.null_table(shards),
        "gene_trends": procedure.gene_table(shards),
    }
    for name, table in results.items():
        write_result(table, snakemake.output[name])
