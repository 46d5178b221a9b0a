# Rare variants, propagated over a gene network. A job takes the cohorts in turn.

COHORT_FILES = {name: expand(path, cohort=PLAN.cohorts) for name, path in tidy_genotypes().items()}
DIRECTIONS = {"published": config["rare_variants"]["direction"], "validated": "none"}
NETWORK_KEYS = ["top_percent", "self_loops", "pathway", "edge_removal", "encoding"]
SELECTION_KEYS = "alpha quantile pairs complementary cutoff false_genes nonnegative".split()
CONTROL_KEYS = ["direction", "shuffles", "random_networks", "permutations", "ties"]

DENSE_MEMORY = scaled(1500, 6)  # for jobs that hold people x genes, but read sparse files

SIMULATED_BRAINS = {
    "mayo": {
        "layout": "mayo",
        "expression": f"{SIMULATED}/brain/MayoRNAseq_RNAseq_TCX_geneCounts.tsv",
        "samples": f"{SIMULATED}/brain/MayoRNAseq_RNAseq_TCX_covariates.csv",
    },
    "msbb": {
        "layout": "msbb",
        "expression": f"{SIMULATED}/brain/AMP-AD_MSBB_MSSM_BM_36.normalized.tsv",
        "samples": f"{SIMULATED}/brain/MSBB_RNAseq_covariates.csv",
        "clinical": f"{SIMULATED}/brain/MSBB_clinical.csv",
    },
}
BRAINS = config["rare_variants"]["brain"] or (SIMULATED_BRAINS if PLAN.simulated else {})
BRAIN_FILES = user_files(
    [
        dataset.get(key)
        for dataset in BRAINS.values()
        for key in ("expression", "samples", "clinical")
    ]
)


include: "rare_variants/selection.smk"
include: "rare_variants/tests.smk"
include: "rare_variants/follow_up.smk"
include: "rare_variants/report.smk"


RESULTS["rare_variants"] = [
    "results/rare_variants/cohort.tsv",
    rules.rare_variants_genes.output,
    rules.rare_variants_brain.output,
    list(SHOWN.values()),
    rules.rare_variants_summary.output,
    rules.rare_variants_figures.output,
]
