# What the study gives the report.


COEXPRESSION_TABLES = {
    "penalties": rules.coexpression_penalties.output.penalties,
    "edges": rules.coexpression_edges.output.edges,
    "centrality": rules.coexpression_edges.output.centrality,
    **dict(rules.coexpression_false_edges.output.items()),
    **dict(rules.coexpression_changes.output.items()),
    **dict(rules.coexpression_trends.output.items()),
    **dict(rules.coexpression_stability.output.items()),
}


rule coexpression_summary:
    """The cohort's description, the findings, the verdict and the networks as GraphML."""
    input:
        **tidy("coexpression", "pathways"),
        **COEXPRESSION_TABLES,
    output:
        demographics="results/coexpression/demographics.tsv",
        adjustment="results/coexpression/adjustment.tsv",
        pathways="results/coexpression/pathways.tsv",
        verdict="results/coexpression/verdict.tsv",
        findings="results/coexpression/findings.tsv",
        evidence="results/coexpression/evidence.tsv",
        numbers="results/coexpression/numbers.tsv",
        power="results/coexpression/validated/power.tsv",
        graphs=directory("results/coexpression/graphml"),
    log:
        "results/logs/coexpression/summary.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        tables=[*COEXPRESSION_TABLES, "pathways"],
        stages=list(map(str, config["coexpression"]["stages"])),
        permutations=config["coexpression"]["permutations"],
        code=code_digest("coexpression/summary"),
    script:
        "../../../scripts/coexpression/summary.py"


rule coexpression_figures:
    """Every figure of the study."""
    input:
        **tidy("coexpression", "pathways"),
        **COEXPRESSION_TABLES,
    output:
        figures("coexpression", "networks"),
    log:
        "results/logs/coexpression/figures.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        tables=[*COEXPRESSION_TABLES, "pathways"],
        stages=list(map(str, config["coexpression"]["stages"])),
        simulated=PLAN.simulated,
        code=code_digest("coexpression/figures"),
    script:
        "../../../scripts/coexpression/figures.py"
