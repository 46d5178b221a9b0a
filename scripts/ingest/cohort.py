"""Publish a study's counts beside the paper's, and its notes."""

from pathlib import Path

import pandas as pd

from adniflow.jobs import logged
from adniflow.tables.results import read_result, write_result

with logged(snakemake.log[0]):
    files, study = snakemake.input, snakemake.wildcards.study
    steps = pd.concat(
        read_result(path).assign(cohort=Path(path).parent.name) for path in files.steps
    )
    papers = read_result(files.papers).query("study == @study").drop(columns="study")
    if study != "rare_variants":
        steps = steps.drop(columns="cohort")
        papers = papers.drop(columns="cohort")[: None if snakemake.params.from_adni else 0]
    write_result(steps.merge(papers, how="left"), snakemake.output.cohort)
    notes = pd.concat(map(read_result, [*files.adni_notes, *files.notes]))
    write_result(notes.drop_duplicates(), snakemake.output.notes)
