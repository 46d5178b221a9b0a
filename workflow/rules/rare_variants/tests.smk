# Tests of every gene: on the network, and by its own variants.


rule rare_variants_network_test:
    """The permutation network test."""
    input:
        **COHORT_FILES,
        marked=rules.rare_variants_prepare.output.marked,
    output:
        network_test="results/rare_variants/validated/network_test.tsv",
        calibration=expand(
            "results/private/rare_variants/{cohort}/calibration.npz", cohort=PLAN.cohorts
        ),
    log:
        "results/logs/rare_variants/network_test.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(900, 10),
        runtime=scaled(10 + config["rare_variants"]["permutations"] // 5000),
    params:
        cohorts=PLAN.cohorts,
        settings=pick("rare_variants", "alpha", "permutations"),
        seed=config["seed"],
        code=code_digest("rare_variants/network_test"),
    script:
        "../../../scripts/rare_variants/network_test.py"


rule rare_variants_power:
    """The effect that the network test would have found."""
    input:
        **COHORT_FILES,
        marked=rules.rare_variants_prepare.output.marked,
        calibration=rules.rare_variants_network_test.output.calibration,
    output:
        power="results/rare_variants/validated/power.tsv",
    log:
        "results/logs/rare_variants/power.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        cohorts=PLAN.cohorts,
        settings=pick("rare_variants", "alpha", "power"),
        seed=config["seed"],
        code=code_digest("rare_variants/power"),
    script:
        "../../../scripts/rare_variants/power.py"


rule rare_variants_skat:
    """Burden, SKAT and SKAT-O tests of one shard of the genes."""
    input:
        **COHORT_FILES,
    output:
        part="results/private/rare_variants/skat/{shard}.tsv",
    log:
        "results/logs/rare_variants/skat.{shard}.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(1000, 15),
        runtime=scaled(10),
    params:
        cohorts=PLAN.cohorts,
        settings=pick("rare_variants", "skat"),
        shards=len(SHARDS),
        seed=config["seed"],
        code=code_digest("rare_variants/skat"),
    script:
        "../../../scripts/rare_variants/skat.py"


rule rare_variants_gather_skat:
    """The gene-based tests, strongest first."""
    input:
        **COHORT_FILES,
        parts=expand(rules.rare_variants_skat.output.part, shard=SHARDS),
    output:
        skat="results/rare_variants/published/skat.tsv",
    log:
        "results/logs/rare_variants/gather_skat.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(500),
        runtime=scaled(10),
    params:
        code=code_digest("rare_variants/gather_skat"),
    script:
        "../../../scripts/rare_variants/gather_skat.py"
