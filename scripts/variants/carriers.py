"""Read the carriers in one VCF."""

from adniflow.jobs import logged
from adniflow.sources.variants.carriers import read_carriers
from adniflow.sources.variants.sites import Sites

with logged(snakemake.log[0]):
    sites = map(Sites.read, snakemake.input.sites)
    common = snakemake.wildcards.cohort == "adni"  # only ADNI needs principal components
    read_carriers(snakemake.params.path, sites, common=common).write(snakemake.output)
