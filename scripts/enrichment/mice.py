"""Write the tidy tables of the mice, under the names of human proteins."""

import pandas as pd

from adniflow.enrichment.sets import covered_sets
from adniflow.enrichment.species import mouse_paths
from adniflow.jobs import logged
from adniflow.sources.mouse import as_human, read_mice
from adniflow.sources.orthologs import read_orthologs
from adniflow.tables.results import read_result, write_result
from adniflow.tables.tidy import Record, read_tidy

with logged(snakemake.log[0]):
    params, output, record = snakemake.params, snakemake.output, Record()
    source = params.settings["proteins"] or params.settings["table"]
    spellings = pd.read_csv(snakemake.input.spellings)
    mice, matches = as_human(
        read_mice(params.settings, record),
        read_orthologs(params.orthologs) if params.orthologs else None,
        read_tidy(snakemake.input.features).columns,
        zip(spellings["hgnc_symbol"], spellings["msigdb_v6_symbol"], strict=True),
        source,
    )
    every_set = read_result(snakemake.input.sets)
    write_result(
        covered_sets(every_set, mice.features.columns, params.set_sizes, source), output.sets
    )
    mice.write(mouse_paths(output))
    write_result(matches, output.matches)
    write_result(pd.DataFrame(record.steps, columns=["step", "n"]), output.steps)
    print(*record.notes, sep="\n")
