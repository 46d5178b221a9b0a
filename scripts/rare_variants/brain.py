"""Check the brain expression tables, and fit every gene in every contrast."""

from adniflow.jobs import logged
from adniflow.rare_variants.expression import contrasts
from adniflow.sources.brain import read_brain
from adniflow.sources.gene_ids import read_gene_ids
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    ids = read_gene_ids(snakemake.input.gene_ids[0] if snakemake.input.gene_ids else None)
    datasets = snakemake.params.datasets
    brains = {name: read_brain(settings, ids.resolve) for name, settings in datasets.items()}
    for name, dataset in brains.items():
        print(f"{name}: samples used, by group:", dataset.people["group"].value_counts().to_dict())
    write_result(contrasts(brains), snakemake.output.contrasts)
