# Accuracy as published and nested, and the permutation test.


rule signatures_evaluate:
    """One shard of the signatures' own cross-validations (main), or of all the rest."""
    input:
        **SIGNATURE_TABLES,
        **SIGNATURE_LISTS,
        members=rules.signatures_select.output.members,
    output:
        "results/private/signatures/evaluated/{kind,main|further}.{shard}.pickle",
    log:
        "results/logs/signatures/evaluate.{kind}.{shard}.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(1000, 40),
        runtime=scaled(30, 10),
    params:
        settings=pick("signatures", *SIGNATURE_METHOD, "matched_draws"),
        shards=len(SHARDS),
        seed=config["seed"],
        code=code_digest("signatures/evaluate"),
    script:
        "../../../scripts/signatures/evaluate.py"


rule signatures_permute:
    """One shard of the nested pipeline under shuffled labels."""
    input:
        **SIGNATURE_TABLES,
    output:
        "results/private/signatures/permuted/{shard}.npy",
    log:
        "results/logs/signatures/permute.{shard}.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(1000, 40),
        runtime=scaled(30 + config["signatures"]["permutations"] // 500, 20),
    params:
        settings=pick("signatures", "families", "top_pairs", "alpha", "beta", "permutations"),
        shards=len(SHARDS),
        seed=config["seed"],
        code=code_digest("signatures/permute"),
    script:
        "../../../scripts/signatures/permute.py"


rule signatures_accuracy:
    """Each signature's published accuracy, nested accuracy and p-value."""
    input:
        **SIGNATURE_TABLES,
        evaluated=expand(rules.signatures_evaluate.output, kind="main", shard=SHARDS),
        permuted=expand(rules.signatures_permute.output, shard=SHARDS),
    output:
        accuracy="results/signatures/validated/accuracy.tsv",
        classifiers="results/signatures/validated/classifiers.tsv",
        roc="results/signatures/validated/roc.tsv",
        stability="results/signatures/validated/stability.tsv",
        null="results/signatures/validated/null.tsv",
    log:
        "results/logs/signatures/accuracy.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        families=config["signatures"]["families"],
        seed=config["seed"],
        code=code_digest("signatures/accuracy"),
    script:
        "../../../scripts/signatures/accuracy.py"


rule signatures_summary:
    """Every evaluation in one table, the papers' analytes, and what the report needs."""
    input:
        **SIGNATURE_TABLES,
        **SIGNATURE_LISTS,
        main=expand(rules.signatures_evaluate.output, kind="main", shard=SHARDS),
        further=expand(rules.signatures_evaluate.output, kind="further", shard=SHARDS),
        tests=rules.signatures_describe.output.tests,
        filter=rules.signatures_select.output.filter,
        signatures=rules.signatures_select.output.signatures,
        members=rules.signatures_select.output.members,
        accuracy=rules.signatures_accuracy.output.accuracy,
        paper=ROOT / "resources/published/signatures.tsv",
    output:
        evaluations="results/signatures/validated/evaluations.tsv",
        known="results/signatures/published/known.tsv",
        verdict="results/signatures/verdict.tsv",
        findings="results/signatures/findings.tsv",
        evidence="results/signatures/evidence.tsv",
        numbers="results/signatures/numbers.tsv",
    log:
        "results/logs/signatures/summary.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        permutations=config["signatures"]["permutations"],
        seed=config["seed"],
        code=code_digest("signatures/summary"),
    script:
        "../../../scripts/signatures/summary.py"


rule signatures_figures:
    """Figures of analytes and of accuracy."""
    input:
        **SIGNATURE_TABLES,
        **rules.signatures_accuracy.output,
        tests=rules.signatures_describe.output.tests,
        apoe=rules.signatures_describe.output.apoe,
        filter=rules.signatures_select.output.filter,
        evaluations=rules.signatures_summary.output.evaluations,
    output:
        figures("signatures", "plots"),
    log:
        "results/logs/signatures/figures.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        simulated=PLAN.simulated,
        code=code_digest("signatures/figures"),
    script:
        "../../../scripts/signatures/figures.py"
