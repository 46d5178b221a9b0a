"""Write the tables that the report gathers."""

from adniflow.enrichment import summary
from adniflow.enrichment.nulls import permutation_count
from adniflow.jobs import logged
from adniflow.stats.demographics import demographics
from adniflow.tables.results import read_result, write_result
from adniflow.tables.tidy import read_tidy

with logged(snakemake.log[0]):
    tables = {name: read_result(snakemake.input[name]) for name in snakemake.params.tables}
    people = read_tidy(snakemake.input.people)
    outcome, sets = people["outcome"], (tables["published"], tables["validated"])
    counts, findings = summary.counts(*sets), summary.findings(*sets)
    permutations = permutation_count(snakemake.params.settings, "validated")
    labels = {0: "Controls", 1: "Cases"}
    results = {
        "demographics": demographics(people, outcome.map(labels), list(labels.values())),
        "counts": counts,
        "groups": summary.groups(tables["validated"]),
        "findings": findings,
        "evidence": summary.evidence(tables["proteins"], findings),
        "verdict": summary.verdict(outcome, counts, permutations),
        "numbers": summary.numbers(outcome, tables, read_result(snakemake.input.paper)),
    }
    for name, table in results.items():
        write_result(table, snakemake.output[name])
