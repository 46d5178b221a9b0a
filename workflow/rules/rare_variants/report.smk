# What the study gives the report.


SHOWN = {
    **dict(rules.rare_variants_models.output.items()),
    **dict(rules.rare_variants_neighbourhoods.output.items()),
    **dict(rules.rare_variants_gather_controls.output.items()),
    "gene_tests": rules.rare_variants_models.output.published,
    "gene_tests_validated": rules.rare_variants_models.output.validated,
    "published": "results/rare_variants/published/selection.tsv",
    "validated": "results/rare_variants/validated/selection.tsv",
    "paths_published": "results/rare_variants/published/paths.tsv",
    "paths_validated": "results/rare_variants/validated/paths.tsv",
    "networks": rules.rare_variants_prepare.output.networks,
    "degrees": rules.rare_variants_prepare.output.degrees,
    "simulation": rules.rare_variants_simulation.output.simulation,
    "network_test": rules.rare_variants_network_test.output.network_test,
    "power": rules.rare_variants_power.output.power,
    "skat": rules.rare_variants_gather_skat.output.skat,
}


rule rare_variants_summary:
    """The verdict, the findings, and the numbers to set beside the paper's."""
    input:
        **COHORT_FILES,
        **SHOWN,
    output:
        verdict="results/rare_variants/verdict.tsv",
        findings="results/rare_variants/findings.tsv",
        evidence="results/rare_variants/evidence.tsv",
        numbers="results/rare_variants/numbers.tsv",
    log:
        "results/logs/rare_variants/summary.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 3),
        runtime=scaled(10),
    params:
        cohorts=PLAN.cohorts,
        code=code_digest("rare_variants/summary"),
    script:
        "../../../scripts/rare_variants/summary.py"


rule rare_variants_figures:
    """Every figure."""
    input:
        **COHORT_FILES,
        **SHOWN,
    output:
        figures("rare_variants", "all"),
    log:
        "results/logs/rare_variants/figures.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(700, 3),
        runtime=scaled(10),
    params:
        settings=pick("rare_variants", "cutoff"),
        simulated=PLAN.simulated,
        code=code_digest("rare_variants/figures"),
    script:
        "../../../scripts/rare_variants/figures.py"
