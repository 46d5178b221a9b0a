"""Write what the study gives the report."""

from adniflow.jobs import logged
from adniflow.rare_variants import summary
from adniflow.rare_variants.cohorts import read_samples, read_tables
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    samples = list(read_samples(snakemake.params.cohorts, snakemake.input))
    tables = read_tables(snakemake.input)
    write_result(summary.verdict(samples, tables), snakemake.output.verdict)
    write_result(summary.findings(tables), snakemake.output.findings)
    write_result(summary.evidence(tables), snakemake.output.evidence)
    write_result(summary.numbers(samples, tables), snakemake.output.numbers)
