"""Score a new table with a saved signature."""

from adniflow.jobs import logged
from adniflow.signatures.model import read_model, score, score_summary
from adniflow.sources.new_cohort import check_settings, read_new_cohort
from adniflow.tables.results import write_result
from adniflow.tables.tidy import write_tidy

with logged(snakemake.log[0]):
    settings = snakemake.params.settings
    check_settings(settings)
    model = read_model(settings["model"])
    analytes, outcome = read_new_cohort(settings, model["analytes"])
    scores = score(model, analytes, rescale=settings["rescale"])
    write_tidy(scores.assign(outcome=outcome), snakemake.output.scores)
    summary = score_summary(model, scores, outcome, snakemake.params.seed)
    write_result(summary, snakemake.output.summary)
