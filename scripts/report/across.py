"""Set the studies side by side."""

from adniflow.jobs import logged
from adniflow.report.across import by_gene, overlaps, recovery
from adniflow.tables.results import read_result, write_result

with logged(snakemake.log[0]):
    evidence, findings = (
        dict(zip(snakemake.params.studies, map(read_result, snakemake.input[name]), strict=True))
        for name in ("evidence", "findings")
    )
    write_result(by_gene(evidence), snakemake.output.genes)
    write_result(overlaps(evidence), snakemake.output.overlap)
    for truth in snakemake.input.truth:
        write_result(recovery(read_result(truth), findings), snakemake.output.recovery)
