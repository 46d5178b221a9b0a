"""Write the simulated networks and gene tables."""

from adniflow.jobs import logged
from adniflow.simulate.design import SCALES, Design
from adniflow.simulate.resource_files import write_resources

with logged(snakemake.log[0]):
    settings = snakemake.params.settings
    design = Design(snakemake.params.seed, SCALES[settings["scale"]], settings["effects"])
    write_resources(design, snakemake.output)
