"""Keep the gene sets that the panel covers."""

from adniflow.enrichment.sets import filter_sets
from adniflow.jobs import logged
from adniflow.tables.errors import InputError
from adniflow.tables.gene_sets import sets_from_table
from adniflow.tables.results import read_result, write_result
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    settings = snakemake.params.settings
    proteins = Cohort.read(snakemake.input).features.columns
    sets = filter_sets(
        sets_from_table(read_result(snakemake.input.sets)), proteins, *settings["set_sizes"]
    )
    if sets.empty:
        problem = "no set has from {} to {} of the measured proteins".format(*settings["set_sizes"])
        cure = "Name the table's columns by the sets' gene symbols, or change `set_sizes`"
        raise InputError(", ".join(settings["gene_sets"]), problem, cure)
    write_result(sets, snakemake.output.sets)
