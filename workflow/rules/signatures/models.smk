# Saving signatures, and scoring another cohort with one.

SIGNATURE_MODELS = {
    family: f"results/signatures/models/{family}.json"
    for family in config["signatures"]["families"]
}
SIGNATURE_SCORE = config["signatures"]["score"]
SIGNATURE_SCORE_FILES = user_files([SIGNATURE_SCORE[key] for key in ("table", "model", "ldd")])
# Only what this run makes is an input: the job itself reports a missing file, in one line. With
# no cohort configured, a saved model is used as it is, and not replaced by a simulated one.
SIGNATURE_SCORE_MADE = [
    path
    for path in SIGNATURE_SCORE_FILES
    if is_made(path)
    or (path in SIGNATURE_MODELS.values() and not (PLAN.simulated and os.path.exists(path)))
]


rule signatures_models:
    """Each family's signature with a logistic model, as JSON."""
    input:
        **SIGNATURE_TABLES,
        members=rules.signatures_select.output.members,
    output:
        **SIGNATURE_MODELS,
    log:
        "results/logs/signatures/models.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        contrast=config["signatures"]["saved_contrast"],
        takes_logs=PLAN.from_adni("signatures") or config["signatures"]["log"],
        simulated=PLAN.simulated,
        seed=config["seed"],
        code=code_digest("signatures/models"),
    script:
        "../../../scripts/signatures/models.py"


rule signatures_score:
    """Scores of the people in `score.table`, and their accuracy if it has an outcome."""
    input:
        SIGNATURE_SCORE_MADE,
    output:
        scores="results/private/signatures/scores.tsv",
        summary="results/signatures/validated/scored.tsv",
    log:
        "results/logs/signatures/score.log",
    priority: 10
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        settings=SIGNATURE_SCORE,
        stamps=stamps([path for path in SIGNATURE_SCORE_FILES if path not in SIGNATURE_SCORE_MADE]),
        seed=config["seed"],
        code=code_digest("signatures/score"),
    script:
        "../../../scripts/signatures/score.py"
