"""Compare this run with an earlier one."""

from pathlib import Path

from adniflow.jobs import logged
from adniflow.report.changes import compare_runs
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    params, results = snakemake.params, Path(snakemake.output.shared).parent
    shared, private = compare_runs(Path(params.old), results, params.folders, params.studies)
    write_result(shared, snakemake.output.shared)
    write_result(private, snakemake.output.private)
