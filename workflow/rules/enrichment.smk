# CSF gene-set enrichment by logistic likelihood ratios.


include: "enrichment/tests.smk"
include: "enrichment/species.smk"
include: "enrichment/trials.smk"
include: "enrichment/report.smk"


RESULTS["enrichment"] = [
    "results/enrichment/cohort.tsv",
    "results/enrichment/notes.tsv",
    rules.enrichment_sets.output,
    rules.enrichment_proteins.output,
    *ENRICHMENT_TABLES.values(),
    rules.enrichment_summary.output,
    rules.enrichment_figures.output,
]
if MOUSE["table"]:
    RESULTS["enrichment"] += [
        rules.enrichment_mice.output.steps,
        rules.enrichment_mice.output.matches,
    ]
