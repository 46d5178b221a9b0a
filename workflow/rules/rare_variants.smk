# Rare variants, propagated over a gene network.


rule rare_variants_propagate:
    """Scores of every person and gene: unsigned, or with the paper's signs."""
    input:
        **tidy_genotypes(),
        network="results/resources/networks/main.npz",
    output:
        scores="results/private/rare_variants/{cohort}/scores_{standing}.npz",
    log:
        "results/logs/rare_variants/propagate.{cohort}.{standing}.log",
    priority: 10
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        settings=pick("rare_variants", "network", "top_percent", "alpha"),
        code=code_digest("rare_variants/propagate"),
    script:
        "../../scripts/rare_variants/propagate.py"


rule rare_variants_select:
    """Lasso stability selection."""
    input:
        **tidy_genotypes(),
        scores=rules.rare_variants_propagate.output.scores,
    output:
        selection="results/private/rare_variants/{cohort}/selection_{standing}.tsv",
        paths="results/private/rare_variants/{cohort}/paths_{standing}.tsv",
    log:
        "results/logs/rare_variants/selection.{cohort}.{standing}.log",
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 3),
        runtime=scaled(10),
    params:
        settings=pick("rare_variants", "pairs", "cutoff"),
        seed=config["seed"],
        code=code_digest("rare_variants/selection"),
    script:
        "../../scripts/rare_variants/selection.py"


rule rare_variants_gather:
    """One table of selection probabilities for all cohorts."""
    input:
        parts=expand(
            rules.rare_variants_select.output.selection, cohort=PLAN.cohorts, allow_missing=True
        ),
        tidy=expand(tidy_genotypes().values(), cohort=PLAN.cohorts),
    output:
        "results/rare_variants/{standing}/selection.tsv",
    log:
        "results/logs/rare_variants/gather.{standing}.log",
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        code=code_digest("rare_variants/gather"),
    script:
        "../../scripts/rare_variants/gather.py"


rule rare_variants_genes:
    """Variants and carriers by gene."""
    input:
        genotypes=expand(tidy_genotypes()["genotypes"], cohort=PLAN.cohorts),
        variants=expand(tidy_genotypes()["variants"], cohort=PLAN.cohorts),
    output:
        genes="results/rare_variants/genes.tsv",
    log:
        "results/logs/rare_variants/genes.log",
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        cohorts=PLAN.cohorts,
        code=code_digest("rare_variants/genes"),
    script:
        "../../scripts/rare_variants/genes.py"


rule rare_variants_figures:
    """Stability paths."""
    input:
        validated=expand(
            rules.rare_variants_select.output.paths, cohort=PLAN.cohorts, standing="validated"
        ),
        published=expand(
            rules.rare_variants_select.output.paths, cohort=PLAN.cohorts, standing="published"
        ),
        tidy=expand(tidy_genotypes().values(), cohort=PLAN.cohorts),
    output:
        figures("rare_variants", "selection"),
    log:
        "results/logs/rare_variants/figures.log",
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        cohorts=PLAN.cohorts,
        cutoff=config["rare_variants"]["cutoff"],
        simulated=PLAN.simulated,
        code=code_digest("rare_variants/figures"),
    script:
        "../../scripts/rare_variants/figures.py"


RESULTS["rare_variants"] = [
    "results/rare_variants/cohort.tsv",
    rules.rare_variants_genes.output,
    expand(rules.rare_variants_gather.output, standing=["published", "validated"]),
    rules.rare_variants_figures.output,
]
