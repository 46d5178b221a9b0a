"""Publish the choice of probes."""

import shutil

from adniflow.jobs import logged

with logged(snakemake.log[0]):
    shutil.copyfile(snakemake.input.probes, snakemake.output.probes)
