"""Join all evaluations, and sum the study up for the report."""

import pandas as pd

from adniflow.jobs import logged
from adniflow.signatures import summary
from adniflow.signatures.accuracy import gather
from adniflow.signatures.contrasts import Study
from adniflow.signatures.known import KnownLists
from adniflow.signatures.tables import read_tables
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    study = Study.read(snakemake.input, snakemake.params.seed)
    names = ("tests", "filter", "signatures", "members", "accuracy", "paper")
    tables = read_tables(snakemake.input, *names)
    parts = [gather(map(pd.read_pickle, snakemake.input[part])) for part in ("main", "further")]
    tables["evaluations"] = pd.concat([part["evaluations"] for part in parts], ignore_index=True)
    known = KnownLists(**read_tables(snakemake.input, "spellings", "lists"))
    tables["known"] = known.status(study, tables["tests"], tables["filter"])
    tables["verdict"] = summary.verdict(study, tables["accuracy"], snakemake.params.permutations)
    tables["findings"] = summary.findings(study, tables)
    tables["evidence"] = summary.evidence(study, tables["tests"], tables["findings"])
    tables["numbers"] = summary.numbers(study, tables, tables["paper"]["quantity"])
    for name, path in snakemake.output.items():
        write_result(tables[name], path)
