"""Write the sites of one VCF."""

from adniflow.jobs import logged
from adniflow.sources.variants.vcf import Vcf, write_sites

with logged(snakemake.log[0]):
    write_sites(Vcf.open(snakemake.params.path), snakemake.output.vcf)
