"""Keep the gene sets that the panel covers."""

from adniflow.enrichment.sets import covered_sets
from adniflow.jobs import logged
from adniflow.tables.results import read_result, write_result
from adniflow.tables.tidy import read_tidy

with logged(snakemake.log[0]):
    settings = snakemake.params.settings
    sets = covered_sets(
        read_result(snakemake.input.sets),
        read_tidy(snakemake.input.features).columns,
        settings["set_sizes"],
        ", ".join(settings["gene_sets"]) or "gene sets",
    )
    write_result(sets, snakemake.output.sets)
