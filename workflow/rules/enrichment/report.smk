# What the study gives the report.


ENRICHMENT_TABLES = {
    "published": rules.enrichment_published.output.sets,
    "validated": rules.enrichment_validated.output.sets,
    "proteins": rules.enrichment_validated.output.proteins,
}
if MOUSE["table"]:
    ENRICHMENT_TABLES |= dict(rules.enrichment_species.output.items())
if config["enrichment"]["simulation"]["trials"]:
    ENRICHMENT_TABLES |= dict(rules.enrichment_power.output.items())


rule enrichment_summary:
    """The cohort's description, the findings and the verdict."""
    input:
        **tidy("enrichment"),
        **ENRICHMENT_TABLES,
        paper=ROOT / "resources/published/enrichment.tsv",
    output:
        demographics="results/enrichment/demographics.tsv",
        verdict="results/enrichment/verdict.tsv",
        findings="results/enrichment/findings.tsv",
        evidence="results/enrichment/evidence.tsv",
        numbers="results/enrichment/numbers.tsv",
        counts="results/enrichment/validated/counts.tsv",
        groups="results/enrichment/validated/groups.tsv",
    log:
        "results/logs/enrichment/summary.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        tables=list(ENRICHMENT_TABLES),
        settings=ENRICHMENT_DRAWS,
        code=code_digest("enrichment/summary"),
    script:
        "../../../scripts/enrichment/summary.py"


rule enrichment_figures:
    """Every figure of the study."""
    input:
        **tidy("enrichment"),
        **ENRICHMENT_TABLES,
    output:
        figures("enrichment", "sets"),
    log:
        "results/logs/enrichment/figures.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        tables=list(ENRICHMENT_TABLES),
        simulated=PLAN.simulated,
        code=code_digest("enrichment/figures"),
    script:
        "../../../scripts/enrichment/figures.py"
