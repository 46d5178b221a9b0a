# From any source to tidy tables. As checkpoints, they stop a rerun if nothing changed.


checkpoint ingest_adni:
    """ADNI's people and their diagnoses."""
    input:
        user_files(checked(PLAN.clinical_files)),
    output:
        **adni_people(),
        **private("adni", "steps", "notes"),
    log:
        "results/logs/ingest/adni.log",
    priority: 10
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(800),
        runtime=scaled(10),
    params:
        settings=config["adni"],
        stamps=stamps(PLAN.clinical_files()),
        code=code_digest("ingest/adni"),
    script:
        "../../scripts/ingest/adni.py"


checkpoint ingest_enrichment:
    """The study's tidy tables."""
    input:
        **adni_people(PLAN.from_adni("enrichment")),
        files=lambda wildcards: checked(PLAN.require, "enrichment")
        or user_files(PLAN.tables("enrichment")),
    output:
        **ingested("enrichment"),
    log:
        "results/logs/ingest/enrichment.log",
    priority: 10
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(1200, 12),
        runtime=scaled(10),
    params:
        settings=PLAN.inputs("enrichment"),
        stamps=lambda wildcards: stamps(PLAN.tables("enrichment")),
        code=code_digest("ingest/enrichment"),
    script:
        "../../scripts/ingest/enrichment.py"


checkpoint ingest_coexpression:
    """The study's tidy tables."""
    input:
        **adni_people(PLAN.from_adni("coexpression")),
        files=lambda wildcards: checked(PLAN.require, "coexpression")
        or user_files(PLAN.tables("coexpression")),
    output:
        **ingested("coexpression", "pathways", "probes"),
    log:
        "results/logs/ingest/coexpression.log",
    priority: 10
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(1200, 12),
        runtime=scaled(10),
    params:
        settings=PLAN.inputs("coexpression"),
        stamps=lambda wildcards: stamps(PLAN.tables("coexpression")),
        code=code_digest("ingest/coexpression"),
    script:
        "../../scripts/ingest/coexpression.py"


checkpoint ingest_signatures:
    """The study's tidy tables."""
    input:
        **adni_people(PLAN.from_adni("signatures")),
        files=lambda wildcards: checked(PLAN.require, "signatures")
        or user_files(PLAN.tables("signatures")),
    output:
        **ingested("signatures", "analytes", "detection", "month12"),
    log:
        "results/logs/ingest/signatures.log",
    priority: 10
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(1200, 12),
        runtime=scaled(10),
    params:
        settings=PLAN.inputs("signatures"),
        stamps=lambda wildcards: stamps(PLAN.tables("signatures")),
        code=code_digest("ingest/signatures"),
    script:
        "../../scripts/ingest/signatures.py"


checkpoint ingest_rare_variants:
    """A cohort's tidy tables and genotypes."""
    input:
        unpack(lambda wildcards: adni_people(wildcards.cohort == "adni")),
        files=lambda wildcards: user_files(PLAN.tables("rare_variants", wildcards.cohort)),
        sites=lambda wildcards: expand(
            rules.variant_sites.output.sites,
            **wildcards,
            part=range(len(ANNOTATED[wildcards.cohort])),
        ),
        copies=lambda wildcards: expand(
            rules.variant_carriers.output.copies,
            **wildcards,
            part=range(len(VCFS[wildcards.cohort])),
        ),
        about=lambda wildcards: expand(
            rules.variant_carriers.output.about,
            **wildcards,
            part=range(len(VCFS[wildcards.cohort])),
        ),
    output:
        **ingested("rare_variants/{cohort}", "variants"),
        genotypes=tidy_genotypes()["genotypes"],
    log:
        "results/logs/ingest/rare_variants.{cohort}.log",
    priority: 10
    conda:
        "../../envs/genetics.yaml"
    resources:
        mem_mb=scaled(1200, 6),
        runtime=scaled(10),
    params:
        settings=lambda wildcards: COHORTS[wildcards.cohort],
        stamps=lambda wildcards: stamps(PLAN.tables("rare_variants", wildcards.cohort)),
        code=code_digest("ingest/rare_variants"),
    script:
        "../../scripts/ingest/rare_variants.py"


checkpoint check_samples:
    """Problems with a cohort's people, told before its VCFs are read."""
    input:
        unpack(lambda wildcards: adni_people(wildcards.cohort == "adni")),
        files=lambda wildcards: user_files(PLAN.tables("rare_variants", wildcards.cohort)),
        vcf=lambda wildcards: user_files(VCFS[wildcards.cohort]),
    output:
        touch("results/private/rare_variants/{cohort}/samples_checked.txt"),
    log:
        "results/logs/ingest/check_samples.{cohort}.log",
    priority: 20
    conda:
        "../../envs/genetics.yaml"
    resources:
        mem_mb=scaled(600),
        runtime=scaled(10),
    params:
        settings=lambda wildcards: COHORTS[wildcards.cohort],
        stamps=lambda wildcards: stamps(PLAN.tables("rare_variants", wildcards.cohort)),
        code=code_digest("ingest/check_samples"),
    script:
        "../../scripts/ingest/check_samples.py"


checkpoint check_cohort:
    """Whether the study's models can be fitted. Its counts are written even if not."""
    input:
        **private("{folder}", "people", "covariates", "features"),
        samples=lambda wildcards: [f"results/private/{wildcards.folder}/samples_checked.txt"]
        * bool(VCFS.get(wildcards.folder.split("/")[-1])),
    output:
        touch(tidy("{folder}")["checked"]),
    log:
        "results/logs/ingest/check.{folder}.log",
    wildcard_constraints:
        folder=r"enrichment|coexpression|signatures|rare_variants/\w+",
    priority: 10
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        source=lambda wildcards: PLAN.source(*wildcards.folder.split("/")),
        stages=lambda wildcards: config["coexpression"]["stages"]
        * (wildcards.folder == "coexpression"),
        code=code_digest("ingest/check_cohort"),
    script:
        "../../scripts/ingest/check_cohort.py"


rule cohort:
    """The count after every join and exclusion, and what was assumed."""
    input:
        steps=lambda wildcards: expand(
            "results/private/{folder}/steps.tsv", folder=folders_of(wildcards.study)
        ),
        notes=lambda wildcards: expand(
            "results/private/{folder}/notes.tsv", folder=folders_of(wildcards.study)
        ),
        adni_notes=lambda wildcards: ["results/private/adni/notes.tsv"]
        * PLAN.uses_clinical(wildcards.study),
        papers=ROOT / "resources/published/cohorts.tsv",
    output:
        cohort="results/{study}/cohort.tsv",
        notes="results/{study}/notes.tsv",
    log:
        "results/logs/ingest/cohort.{study}.log",
    localrule: True
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        from_adni=lambda wildcards: PLAN.from_adni(wildcards.study),
        code=code_digest("ingest/cohort"),
    script:
        "../../scripts/ingest/cohort.py"


rule probes:
    """The probe chosen for each gene, which names nobody."""
    input:
        **private("coexpression", "probes"),
    output:
        probes="results/coexpression/probes.tsv",
    log:
        "results/logs/ingest/probes.log",
    localrule: True
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        code=code_digest("ingest/probes"),
    script:
        "../../scripts/ingest/probes.py"
