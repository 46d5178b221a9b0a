# From any source to tidy tables. As checkpoints, they stop a rerun if nothing changed.


checkpoint ingest_enrichment:
    """Check the input, and write the study's tidy tables."""
    input:
        user_files(config["enrichment"]["table"]),
    output:
        **tidy("enrichment"),
        **record("enrichment"),
    log:
        "results/logs/ingest/enrichment.log",
    priority: 10
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        settings=PLAN.inputs("enrichment"),
        stamps=stamps(config["enrichment"]["table"]),
        code=code_digest("ingest/enrichment"),
    script:
        "../../scripts/ingest/enrichment.py"


checkpoint ingest_rare_variants:
    """Check the input, and write the study's tidy tables."""
    input:
        user_files(config["rare_variants"]["table"], config["rare_variants"]["burden"]),
    output:
        **tidy_genotypes(),
        **record("rare_variants/{cohort}"),
    log:
        "results/logs/ingest/rare_variants.{cohort}.log",
    priority: 10
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        settings=PLAN.inputs("rare_variants"),
        stamps=stamps(config["rare_variants"]["table"], config["rare_variants"]["burden"]),
        code=code_digest("ingest/rare_variants"),
    script:
        "../../scripts/ingest/rare_variants.py"


checkpoint ingest_coexpression:
    """Check the input, and write the study's tidy tables."""
    input:
        user_files(config["coexpression"]["table"]),
    output:
        **tidy("coexpression"),
        **record("coexpression"),
    log:
        "results/logs/ingest/coexpression.log",
    priority: 10
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        settings=PLAN.inputs("coexpression"),
        stamps=stamps(config["coexpression"]["table"]),
        code=code_digest("ingest/coexpression"),
    script:
        "../../scripts/ingest/coexpression.py"


checkpoint ingest_signatures:
    """Check the input, and write the study's tidy tables."""
    input:
        user_files(config["signatures"]["table"], config["signatures"]["ldd"]),
    output:
        **tidy("signatures", "detection"),
        **record("signatures"),
    log:
        "results/logs/ingest/signatures.log",
    priority: 10
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        settings=PLAN.inputs("signatures"),
        stamps=stamps(config["signatures"]["table"], config["signatures"]["ldd"]),
        code=code_digest("ingest/signatures"),
    script:
        "../../scripts/ingest/signatures.py"


rule cohort:
    """The count after every join and exclusion."""
    input:
        steps=lambda wildcards: [
            record(folder)["steps"]
            for folder in (
                [f"rare_variants/{cohort}" for cohort in PLAN.cohorts]
                if wildcards.study == "rare_variants"
                else [wildcards.study]
            )
        ],
    output:
        cohort="results/{study}/cohort.tsv",
    log:
        "results/logs/ingest/cohort.{study}.log",
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        code=code_digest("ingest/cohort"),
    script:
        "../../scripts/ingest/cohort.py"
