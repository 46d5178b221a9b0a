# CSF gene-set enrichment by logistic likelihood ratios.


ENRICHMENT_TESTS = ["main", *config["enrichment"]["interactions"]]


rule enrichment_sets:
    """The sets with enough measured members."""
    input:
        **tidy("enrichment"),
        sets="results/resources/gene_sets/enrichment.tsv",
    output:
        sets="results/enrichment/sets.tsv",
    log:
        "results/logs/enrichment/sets.log",
    priority: 10
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        settings=pick("enrichment", "gene_sets", "set_sizes"),
        code=code_digest("enrichment/sets"),
    script:
        "../../scripts/enrichment/sets.py"


rule enrichment_permute:
    """The proteins' statistics under both kinds of shuffle, one shard."""
    input:
        **tidy("enrichment"),
        sets=rules.enrichment_sets.output.sets,
    output:
        null="results/private/enrichment/null/{shard}.npz",
    log:
        "results/logs/enrichment/permute.{shard}.log",
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(30, 10),
    params:
        tests=ENRICHMENT_TESTS,
        permutations=config["enrichment"]["permutations"],
        seed=config["seed"],
        shards=config["shards"],
        code=code_digest("enrichment/permute"),
    script:
        "../../scripts/enrichment/permute.py"


rule enrichment_score:
    """Statistics of proteins and sets."""
    input:
        **tidy("enrichment"),
        sets=rules.enrichment_sets.output.sets,
        null=expand(rules.enrichment_permute.output.null, shard=SHARDS),
    output:
        proteins="results/enrichment/published/proteins.tsv",
        published="results/enrichment/published/sets.tsv",
        validated="results/enrichment/validated/sets.tsv",
    log:
        "results/logs/enrichment/score.log",
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        tests=ENRICHMENT_TESTS,
        code=code_digest("enrichment/score"),
    script:
        "../../scripts/enrichment/score.py"


rule enrichment_figures:
    """The best sets of each test."""
    input:
        **tidy("enrichment"),
        published=rules.enrichment_score.output.published,
        validated=rules.enrichment_score.output.validated,
    output:
        figures("enrichment", "sets"),
    log:
        "results/logs/enrichment/figures.log",
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        simulated=PLAN.simulated,
        code=code_digest("enrichment/figures"),
    script:
        "../../scripts/enrichment/figures.py"


RESULTS["enrichment"] = [
    "results/enrichment/cohort.tsv",
    rules.enrichment_sets.output,
    rules.enrichment_score.output,
    rules.enrichment_figures.output,
]
