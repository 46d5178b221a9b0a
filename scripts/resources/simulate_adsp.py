"""Write the simulated ADSP download."""

from pathlib import Path

from adniflow.jobs import logged
from adniflow.simulate.design import SCALES, Design
from adniflow.simulate.download import write_adsp

with logged(snakemake.log[0]):
    settings = snakemake.params.settings
    design = Design(snakemake.params.seed, SCALES[settings["scale"]], settings["effects"])
    write_adsp(design, Path(snakemake.output.folder))
