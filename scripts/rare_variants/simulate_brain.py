"""Write the simulated brain expression tables."""

from adniflow.jobs import logged
from adniflow.simulate.brain import write_brains
from adniflow.simulate.design import SCALES, Design

with logged(snakemake.log[0]):
    settings = snakemake.params.settings
    design = Design(snakemake.params.seed, SCALES[settings["scale"]], settings["effects"])
    write_brains(design, snakemake.output)
