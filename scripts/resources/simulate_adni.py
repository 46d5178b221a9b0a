"""Write the simulated ADNI download, and what was planted in it."""

from pathlib import Path

from adniflow.jobs import logged
from adniflow.simulate.design import SCALES, Design
from adniflow.simulate.download import write_adni
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    settings = snakemake.params.settings
    design = Design(snakemake.params.seed, SCALES[settings["scale"]], settings["effects"])
    write_adni(design, Path(snakemake.output.folder))
    write_result(design.truth(), snakemake.output.truth)
