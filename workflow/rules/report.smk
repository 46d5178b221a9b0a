# What gathers the studies: manifests, comparisons and the report.


for study in STUDIES:
    RESULTS[study] += expand(rules.cohort.output, study=study)


rule study_manifest:
    """A study's inputs with their checksums, the config and the versions."""
    input:
        lambda wildcards: results_of(wildcards.study),
    output:
        manifest="results/{study}/manifest.json",
    log:
        "results/logs/report/manifest.{study}.log",
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600),
        runtime=scaled(60),
    params:
        given=PLAN.given,
        complete=config,
        extra=lambda wildcards: [
            *GENE_IDS.get(wildcards.study, []),
            *[PLAN.orthologs] * (wildcards.study == "enrichment"),
        ],
        stamps=lambda wildcards: stamps(
            PLAN.exported_files(), config[wildcards.study], config["adsp"], config["gene_ids"]
        ),
        code=code_digest("report/study_manifest"),
    script:
        "../../scripts/report/study_manifest.py"


rule manifest:
    """The manifest of the whole run."""
    input:
        expand(rules.study_manifest.output, study=PLAN.studies),
    output:
        manifest="results/manifest.json",
    log:
        "results/logs/report/manifest.log",
    localrule: True
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(300),
        runtime=scaled(10),
    params:
        code=code_digest("report/manifest"),
    script:
        "../../scripts/report/manifest.py"


rule across:
    """Evidence by gene, the studies' overlap, and on simulated data what was recovered."""
    input:
        evidence=expand("results/{study}/evidence.tsv", study=PLAN.studies),
        findings=expand("results/{study}/findings.tsv", study=PLAN.studies),
        truth=[rules.simulate_adni.output.truth] * PLAN.simulated,
    output:
        **({"recovery": "results/across/recovery.tsv"} if PLAN.simulated else {}),
        genes=report("results/across/genes.tsv", category="across", labels={"table": "genes"}),
        overlap=report("results/across/overlap.tsv", category="across", labels={"table": "overlap"}),
    log:
        "results/logs/report/across.log",
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        studies=PLAN.studies,
        code=code_digest("report/across"),
    script:
        "../../scripts/report/across.py"


PEOPLE = ["adni"] * any(map(PLAN.uses_clinical, PLAN.studies)) + [
    folder for study in PLAN.studies for folder in folders_of(study)
]


rule changes:
    """What differs from the run in `compare_with`."""
    input:
        people=expand("results/private/{folder}/people.tsv", folder=PEOPLE),
        findings=rules.across.input.findings,
    output:
        shared="results/changes.tsv",
        private="results/private/changes.tsv",
    log:
        "results/logs/report/changes.log",
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        old=config["compare_with"],
        folders=PEOPLE,
        studies=PLAN.studies,
        stamps=stamps(
            [f"{config['compare_with']}/{study}/findings.tsv" for study in PLAN.studies],
            [f"{config['compare_with']}/private/{folder}/people.tsv" for folder in PEOPLE],
        ),
        code=code_digest("report/changes"),
    script:
        "../../scripts/report/changes.py"


rule report:
    """One page that gathers every study."""
    input:
        [RESULTS[study] for study in PLAN.studies],
        rules.manifest.output,
        rules.across.output,
        [rules.changes.output.shared] * bool(config["compare_with"]),
    output:
        page="results/report.html",
    log:
        "results/logs/report/page.log",
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        skipped=PLAN.skipped,
        templates=content_digest("workflow/report", "resources/published"),
        code=code_digest("report/page"),
    script:
        "../../scripts/report/page.py"


onstart:
    checked(PLAN.protect_results)


onsuccess:
    announce_report()
