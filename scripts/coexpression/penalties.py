"""Compare the penalties."""

from adniflow.coexpression.penalties import border_warnings, penalty_grid
from adniflow.coexpression.stages import stages_of
from adniflow.jobs import logged
from adniflow.tables.results import write_result
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    params = snakemake.params
    stages = stages_of(Cohort.read(snakemake.input), params.settings)
    grid = penalty_grid(stages, **params.grid)
    write_result(grid, snakemake.output.penalties)
    print(*border_warnings(grid), sep="\n")
