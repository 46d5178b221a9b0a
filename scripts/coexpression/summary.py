"""Write the tables that the report gathers, and the graphs."""

from adniflow.coexpression import summary
from adniflow.coexpression.graphs import write_graphs
from adniflow.coexpression.stages import adjustment_table
from adniflow.jobs import logged
from adniflow.stats.demographics import demographics
from adniflow.tables.results import read_result, write_result
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    params = snakemake.params
    tables = {name: read_result(snakemake.input[name]) for name in params.tables}
    cohort = Cohort.read(snakemake.input)
    people, genes = cohort.people, cohort.features.shape[1]
    sizes, findings = (
        people["stage"].value_counts()[params.stages].to_numpy(),
        summary.findings(tables),
    )
    results = {
        "demographics": demographics(people, people["stage"], params.stages),
        "adjustment": adjustment_table(cohort),
        "pathways": tables["pathways"],
        "findings": findings,
        "evidence": summary.evidence(tables, findings),
        "power": summary.power(sizes, genes),
        "verdict": summary.verdict(tables, sizes, genes, params.permutations),
        "numbers": summary.numbers(tables, params.stages, len(people), params.permutations),
    }
    for name, table in results.items():
        write_result(table, snakemake.output[name])
    write_graphs(tables, params.stages, snakemake.output.graphs)
