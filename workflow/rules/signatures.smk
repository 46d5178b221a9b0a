# Plasma protein signatures.

SIGNATURE_TABLES = tidy("signatures", "month12", "analytes", "detection")
SIGNATURE_LISTS = {
    "spellings": ROOT / "resources/signature_analytes.tsv",
    "lists": ROOT / "resources/signature_lists.tsv",
}
SIGNATURE_METHOD = ("families", "top_pairs", "alpha", "beta", "nodes")


include: "signatures/published.smk"
include: "signatures/validated.smk"
include: "signatures/models.smk"


RESULTS["signatures"] = [
    "results/signatures/cohort.tsv",
    rules.signatures_describe.output,
    [path for path in rules.signatures_select.output if "/private/" not in path],
    rules.signatures_heat_maps.output.averages,
    rules.signatures_accuracy.output,
    rules.signatures_summary.output,
    rules.signatures_figures.output,
    rules.signatures_models.output,
    [rules.signatures_score.output.summary] if SIGNATURE_SCORE["table"] else [],
]
