from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"
include: "workflow/rules/resources.smk"
include: "workflow/rules/variants.smk"
include: "workflow/rules/ingest.smk"
include: "workflow/rules/enrichment.smk"
include: "workflow/rules/rare_variants.smk"
include: "workflow/rules/coexpression.smk"
include: "workflow/rules/signatures.smk"
include: "workflow/rules/report.smk"


rule all:
    input:
        lambda wildcards: checked(PLAN.require) or "results/report.html",


for study in STUDIES:

    rule:
        name:
            study
        input:
            f"results/{study}/manifest.json",
