# From genotypes to scores, and the genes that they select.


rule rare_variants_genes:
    """Variants and carriers by gene, and the demographics."""
    input:
        **COHORT_FILES,
    output:
        genes="results/rare_variants/genes.tsv",
        demographics="results/rare_variants/demographics.tsv",
    log:
        "results/logs/rare_variants/genes.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        cohorts=PLAN.cohorts,
        code=code_digest("rare_variants/genes"),
    script:
        "../../../scripts/rare_variants/genes.py"


rule rare_variants_prepare:
    """The network among each cohort's genes, and everyone's marks on it."""
    input:
        **COHORT_FILES,
        network="results/resources/networks/main.npz",
    output:
        marked=expand("results/private/rare_variants/{cohort}/marked.npz", cohort=PLAN.cohorts),
        networks="results/rare_variants/networks.tsv",
        degrees="results/rare_variants/degrees.tsv",
    log:
        "results/logs/rare_variants/prepare.log",
    priority: 10
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 3),
        runtime=scaled(10),
    params:
        cohorts=PLAN.cohorts,
        settings=pick("rare_variants", "network", *NETWORK_KEYS),
        seed=config["seed"],
        code=code_digest("rare_variants/prepare"),
    script:
        "../../../scripts/rare_variants/prepare.py"


rule rare_variants_propagate:
    """Scores of every person and gene: unsigned, or with the paper's signs."""
    input:
        **COHORT_FILES,
        marked=rules.rare_variants_prepare.output.marked,
    output:
        scores=expand(
            "results/private/rare_variants/{cohort}/scores_{{standing}}.npz", cohort=PLAN.cohorts
        ),
    log:
        "results/logs/rare_variants/propagate.{standing}.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=DENSE_MEMORY,
        runtime=scaled(10),
    params:
        cohorts=PLAN.cohorts,
        settings=pick("rare_variants", "alpha", "quantile"),
        direction=lambda wildcards: DIRECTIONS[wildcards.standing],
        code=code_digest("rare_variants/propagate"),
    script:
        "../../../scripts/rare_variants/propagate.py"


rule rare_variants_select:
    """Lasso stability selection."""
    input:
        **COHORT_FILES,
        marked=rules.rare_variants_prepare.output.marked,
        scores=rules.rare_variants_propagate.output.scores,
    output:
        selection="results/rare_variants/{standing}/selection.tsv",
        paths="results/rare_variants/{standing}/paths.tsv",
    log:
        "results/logs/rare_variants/selection.{standing}.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(700, 3),
        runtime=scaled(10),
    params:
        cohorts=PLAN.cohorts,
        settings=pick("rare_variants", *SELECTION_KEYS),
        direction=lambda wildcards: DIRECTIONS[wildcards.standing],
        seed=config["seed"],
        code=code_digest("rare_variants/selection"),
    script:
        "../../../scripts/rare_variants/selection.py"


rule rare_variants_controls:
    """One shard of the published recipe on shuffled labels, other networks and other variants."""
    input:
        **COHORT_FILES,
        marked=rules.rare_variants_prepare.output.marked,
        selection="results/rare_variants/published/selection.tsv",
        networks=expand("results/resources/networks/{name}.npz", name=PLAN.networks),
    output:
        runs="results/private/rare_variants/controls/{shard}.tsv",
    log:
        "results/logs/rare_variants/controls.{shard}.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=DENSE_MEMORY,
        runtime=scaled(20, 1),
    params:
        cohorts=PLAN.cohorts,
        settings=pick("rare_variants", *NETWORK_KEYS, *SELECTION_KEYS, *CONTROL_KEYS),
        networks=PLAN.networks,
        shards=len(SHARDS),
        seed=config["seed"],
        code=code_digest("rare_variants/controls"),
    script:
        "../../../scripts/rare_variants/controls.py"


rule rare_variants_gather_controls:
    """The audit and the controls, a row for each run."""
    input:
        **COHORT_FILES,
        runs=expand(rules.rare_variants_controls.output.runs, shard=SHARDS),
    output:
        shuffled="results/rare_variants/published/shuffled.tsv",
        controls="results/rare_variants/published/controls.tsv",
    log:
        "results/logs/rare_variants/gather_controls.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(500),
        runtime=scaled(10),
    params:
        code=code_digest("rare_variants/gather_controls"),
    script:
        "../../../scripts/rare_variants/gather_controls.py"


rule rare_variants_simulation:
    """The paper's simulation around one hub."""
    input:
        **COHORT_FILES,
        marked=rules.rare_variants_prepare.output.marked,
        network="results/resources/networks/main.npz",
    output:
        simulation="results/rare_variants/published/simulation.tsv",
    log:
        "results/logs/rare_variants/simulation.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(700, 3),
        runtime=scaled(10),
    params:
        settings=pick("rare_variants", "simulation", "alpha", "top_percent", "self_loops"),
        seed=config["seed"],
        code=code_digest("rare_variants/simulation"),
    script:
        "../../../scripts/rare_variants/simulation.py"
