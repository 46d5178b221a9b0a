# From VCFs to the carriers of qualifying variants, a job per file. No diagnosis is used here.


COHORTS = {
    cohort: PLAN.inputs("rare_variants", cohort)
    for cohort in [*PLAN.cohorts, *PLAN.skipped_cohorts]
}
VCFS = {cohort: settings["vcf"] for cohort, settings in COHORTS.items()}
ANNOTATED = {
    cohort: settings["annotation"] or settings["vcf"] for cohort, settings in COHORTS.items()
}


checkpoint variant_sites:
    """The alleles that pass the paper's filter."""
    input:
        lambda wildcards: user_files(
            ANNOTATED[wildcards.cohort][int(wildcards.part)], COHORTS[wildcards.cohort]["annotate"]
        ),
    output:
        sites="results/private/variants/{cohort}/{part}.sites.json",
    log:
        "results/logs/variants/sites.{cohort}.{part}.log",
    priority: 5
    conda:
        "../../envs/genetics.yaml"
    resources:
        mem_mb=scaled(1500),
        runtime=scaled(20, 0.005),
    params:
        path=lambda wildcards: ANNOTATED[wildcards.cohort][int(wildcards.part)],
        annotate=lambda wildcards: COHORTS[wildcards.cohort]["annotate"],
        stamps=lambda wildcards: stamps(
            ANNOTATED[wildcards.cohort][int(wildcards.part)], COHORTS[wildcards.cohort]["annotate"]
        ),
        code=code_digest("variants/sites"),
    script:
        "../../scripts/variants/sites.py"


rule variant_carriers:
    """Genotypes at those alleles."""
    input:
        vcf=lambda wildcards: user_files(VCFS[wildcards.cohort][int(wildcards.part)]),
        sites=lambda wildcards: expand(
            rules.variant_sites.output.sites,
            cohort=wildcards.cohort,
            part=range(len(COHORTS[wildcards.cohort]["annotation"])) or wildcards.part,
        ),
    output:
        copies="results/private/variants/{cohort}/{part}.copies.npz",
        about="results/private/variants/{cohort}/{part}.carriers.json",
    log:
        "results/logs/variants/carriers.{cohort}.{part}.log",
    priority: 5
    conda:
        "../../envs/genetics.yaml"
    resources:
        mem_mb=scaled(1500),
        runtime=scaled(20, 0.005),
    params:
        path=lambda wildcards: VCFS[wildcards.cohort][int(wildcards.part)],
        stamps=lambda wildcards: stamps(VCFS[wildcards.cohort][int(wildcards.part)]),
        code=code_digest("variants/carriers"),
    script:
        "../../scripts/variants/carriers.py"


rule sites_only:
    """A VCF without people, for an annotator of your own."""
    input:
        lambda wildcards: user_files(VCFS[wildcards.cohort][int(wildcards.part)]),
    output:
        vcf="results/private/sites/{cohort}.{part}.vcf",
    log:
        "results/logs/variants/sites_only.{cohort}.{part}.log",
    conda:
        "../../envs/genetics.yaml"
    resources:
        mem_mb=scaled(500),
        runtime=scaled(20, 0.005),
    params:
        path=lambda wildcards: VCFS[wildcards.cohort][int(wildcards.part)],
        stamps=lambda wildcards: stamps(VCFS[wildcards.cohort][int(wildcards.part)]),
        code=code_digest("variants/sites_only"),
    script:
        "../../scripts/variants/sites_only.py"


rule sites:
    input:
        [
            expand(rules.sites_only.output, cohort=cohort, part=range(len(files)))
            for cohort, files in VCFS.items()
        ],
