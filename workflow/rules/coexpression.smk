# Co-expression networks of ordered stages.


include: "coexpression/networks.smk"
include: "coexpression/changes.smk"
include: "coexpression/report.smk"


RESULTS["coexpression"] = [
    "results/coexpression/cohort.tsv",
    "results/coexpression/notes.tsv",
    *["results/coexpression/probes.tsv"] * PLAN.from_adni("coexpression"),
    *COEXPRESSION_TABLES.values(),
    rules.coexpression_summary.output,
    rules.coexpression_figures.output,
]
