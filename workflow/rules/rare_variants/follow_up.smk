# What is asked of the selected genes, and of those that the user names.


rule rare_variants_simulate_brain:
    """Invented brain expression."""
    output:
        **{
            f"{name}_{key}": path
            for name, dataset in SIMULATED_BRAINS.items()
            for key, path in dataset.items()
            if key != "layout"
        },
    log:
        "results/logs/rare_variants/simulate_brain.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(800),
        runtime=scaled(10),
    params:
        settings={key: config["simulate"][key] for key in ("scale", "effects")},
        seed=config["seed"],
        code=code_digest("rare_variants/simulate_brain"),
    script:
        "../../../scripts/rare_variants/simulate_brain.py"


rule rare_variants_brain:
    """Check the brain expression tables, and fit every gene."""
    input:
        # The job itself tells of a missing file, in one line.
        tables=[path for path in BRAIN_FILES if is_made(path) or os.path.isfile(path)],
        gene_ids=PLAN.gene_ids if BRAINS else [],
    output:
        contrasts="results/rare_variants/brain_all_genes.tsv",
    log:
        "results/logs/rare_variants/brain.log",
    priority: 10
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(700, 25),
        runtime=scaled(10),
    params:
        datasets=BRAINS,
        stamps=stamps(BRAIN_FILES, PLAN.gene_ids),
        code=code_digest("rare_variants/brain"),
    script:
        "../../../scripts/rare_variants/brain.py"


rule rare_variants_models:
    """A regression for every score; model comparison and Cox models for the followed genes."""
    input:
        **COHORT_FILES,
        marked=rules.rare_variants_prepare.output.marked,
        published="results/rare_variants/published/selection.tsv",
        validated="results/rare_variants/validated/selection.tsv",
        network_test=rules.rare_variants_network_test.output.network_test,
        scores_published=expand(
            "results/private/rare_variants/{cohort}/scores_published.npz", cohort=PLAN.cohorts
        ),
        scores_validated=expand(
            "results/private/rare_variants/{cohort}/scores_validated.npz", cohort=PLAN.cohorts
        ),
    output:
        published="results/rare_variants/published/gene_tests.tsv",
        validated="results/rare_variants/validated/gene_tests.tsv",
        followed="results/rare_variants/followed.tsv",
        listed="results/rare_variants/listed_genes.tsv",
        models="results/rare_variants/models.tsv",
        conversion="results/rare_variants/conversion.tsv",
        curves="results/rare_variants/conversion_curves.tsv",
    log:
        "results/logs/rare_variants/models.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(700, 1.5),
        runtime=scaled(10),
    params:
        cohorts=PLAN.cohorts,
        settings=pick("rare_variants", "cutoff", "genes", "known_genes", "most_followed", "ties"),
        code=code_digest("rare_variants/models"),
    script:
        "../../../scripts/rare_variants/models.py"


rule rare_variants_neighbourhoods:
    """Variants, gene sets and other cohorts' genes around the followed genes; their expression."""
    input:
        **COHORT_FILES,
        marked=rules.rare_variants_prepare.output.marked,
        followed=rules.rare_variants_models.output.followed,
        brain=rules.rare_variants_brain.output.contrasts,
        sets=(
            "results/resources/gene_sets/rare_variants.tsv"
            if config["rare_variants"]["gene_sets"]
            else []
        ),
    output:
        neighbourhoods="results/rare_variants/neighbourhood_skat.tsv",
        egos="results/rare_variants/ego_networks.tsv",
        proximity="results/rare_variants/proximity.tsv",
        sets="results/rare_variants/neighbourhood_sets.tsv",
        brain="results/rare_variants/brain.tsv",
        brain_random="results/rare_variants/brain_random.tsv",
    log:
        "results/logs/rare_variants/neighbourhoods.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(1200, 15),
        runtime=scaled(20),
    params:
        cohorts=PLAN.cohorts,
        settings=pick("rare_variants", "skat", "radius", "random_sets"),
        seed=config["seed"],
        code=code_digest("rare_variants/neighbourhoods"),
    script:
        "../../../scripts/rare_variants/neighbourhoods.py"
