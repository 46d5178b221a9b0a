"""Run one shard of the main or of the further evaluations."""

import pandas as pd

from adniflow.jobs import logged
from adniflow.signatures.contrasts import Study
from adniflow.signatures.evaluations import further_evaluations, main_evaluations
from adniflow.signatures.known import KnownLists
from adniflow.signatures.nested import Evaluator
from adniflow.signatures.selection import Method
from adniflow.signatures.tables import read_tables

with logged(snakemake.log[0]):
    study, settings = Study.read(snakemake.input, snakemake.params.seed), snakemake.params.settings
    known = KnownLists(**read_tables(snakemake.input, "spellings", "lists"))
    lists = known.features(study.analytes["gene"].reindex(study.names))
    evaluations = list(main_evaluations(study, settings["families"]))
    if snakemake.wildcards.kind == "further":
        evaluations = further_evaluations(study, settings, list(lists))
    members = read_tables(snakemake.input, "members")["members"]
    evaluator = Evaluator(study, Method.of(settings), members, lists)
    tables = evaluator.shard(evaluations, int(snakemake.wildcards.shard), snakemake.params.shards)
    pd.to_pickle(tables, snakemake.output[0])
