# Plasma protein signatures.


rule signatures_select:
    """Filter, signature and published accuracy of each family of features."""
    input:
        **tidy("signatures"),
    output:
        filter="results/signatures/published/filter.tsv",
        signatures="results/signatures/published/signatures.tsv",
        accuracy="results/signatures/published/classifiers.tsv",
    log:
        "results/logs/signatures/selection.log",
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(30),
    params:
        top_pairs=config["signatures"]["top_pairs"],
        seed=config["seed"],
        code=code_digest("signatures/selection"),
    script:
        "../../scripts/signatures/selection.py"


rule signatures_figures:
    """Accuracy by classifier."""
    input:
        **tidy("signatures"),
        accuracy=rules.signatures_select.output.accuracy,
    output:
        figures("signatures", "accuracy"),
    log:
        "results/logs/signatures/figures.log",
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        simulated=PLAN.simulated,
        code=code_digest("signatures/figures"),
    script:
        "../../scripts/signatures/figures.py"


RESULTS["signatures"] = [
    "results/signatures/cohort.tsv",
    rules.signatures_select.output,
    rules.signatures_figures.output,
]
