"""Write the simulated cohort."""

from pathlib import Path

from adniflow.jobs import logged
from adniflow.simulate.design import SCALES, Design
from adniflow.simulate.tables import write_tables
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    settings = snakemake.params.settings
    design = Design(snakemake.params.seed, SCALES[settings["scale"]], settings["effects"])
    write_tables(design, Path(snakemake.params.folder))
    write_result(design.truth(), snakemake.output.truth)
