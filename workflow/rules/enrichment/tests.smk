# The tests of proteins and sets.


ENRICHMENT_TESTS = ["main", *config["enrichment"]["interactions"]]
ENRICHMENT_DRAWS = pick("enrichment", "permutations", "validated_permutations")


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
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        settings=pick("enrichment", "gene_sets", "set_sizes"),
        code=code_digest("enrichment/sets"),
    script:
        "../../../scripts/enrichment/sets.py"


rule enrichment_proteins:
    """Each protein's likelihood ratio."""
    input:
        **tidy("enrichment"),
    output:
        proteins="results/enrichment/published/proteins.tsv",
    log:
        "results/logs/enrichment/proteins.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        tests=ENRICHMENT_TESTS,
        code=code_digest("enrichment/proteins"),
    script:
        "../../../scripts/enrichment/proteins.py"


rule enrichment_permute:
    """The proteins' statistics under the published or the validated shuffles, one shard."""
    input:
        **tidy("enrichment"),
        sets=rules.enrichment_sets.output.sets,
    output:
        null=temp("results/private/enrichment/null/{standing}.{shard}.zip"),
    log:
        "results/logs/enrichment/permute.{standing}.{shard}.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(60, 10),
    params:
        tests=ENRICHMENT_TESTS,
        settings=ENRICHMENT_DRAWS,
        seed=config["seed"],
        shards=config["shards"],
        code=code_digest("enrichment/permute"),
    script:
        "../../../scripts/enrichment/permute.py"


rule enrichment_published:
    """The sets' scores and p-values, as in the paper."""
    input:
        **tidy("enrichment"),
        sets=rules.enrichment_sets.output.sets,
        null=expand(rules.enrichment_permute.output.null, standing="published", shard=SHARDS),
    output:
        sets="results/enrichment/published/sets.tsv",
    log:
        "results/logs/enrichment/published.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(1500),
        runtime=scaled(30),
    params:
        tests=ENRICHMENT_TESTS,
        code=code_digest("enrichment/published"),
    script:
        "../../../scripts/enrichment/published.py"


rule enrichment_validated:
    """Calibrated and adjusted p-values of sets and proteins."""
    input:
        **tidy("enrichment"),
        sets=rules.enrichment_sets.output.sets,
        null=expand(rules.enrichment_permute.output.null, standing="validated", shard=SHARDS),
    output:
        sets="results/enrichment/validated/sets.tsv",
        proteins="results/enrichment/validated/proteins.tsv",
    log:
        "results/logs/enrichment/validated.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(1500),
        runtime=scaled(30),
    params:
        tests=ENRICHMENT_TESTS,
        code=code_digest("enrichment/validated"),
    script:
        "../../../scripts/enrichment/validated.py"
