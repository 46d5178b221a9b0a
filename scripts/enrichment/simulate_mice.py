"""Write the simulated mice."""

from adniflow.jobs import logged
from adniflow.simulate.mouse import write_mice
from adniflow.tables.results import read_result
from adniflow.tables.tidy import read_tidy

with logged(snakemake.log[0]):
    panel, truth = read_tidy(snakemake.input.features).columns, read_result(snakemake.input.truth)
    write_mice(snakemake.output, panel, truth, snakemake.params.seed)
