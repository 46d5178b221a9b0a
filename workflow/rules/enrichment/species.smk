# The comparison with a mouse model.


MOUSE, ORTHOLOGS = config["enrichment"]["mouse"], PLAN.orthologs
SIMULATED_MICE = {
    "table": f"{SIMULATED}/mouse/mice.csv",
    "proteins": f"{SIMULATED}/mouse/proteins.csv",
    "orthologs": f"{SIMULATED}/mouse/HMD_HumanPhenotype.rpt",
}
if PLAN.simulated and not MOUSE["table"]:
    ORTHOLOGS = SIMULATED_MICE["orthologs"]
    MOUSE = MOUSE | SIMULATED_MICE | {"case": "model", "covariates": ["age", "sex"]}
elif MOUSE["symbols"] == "human":
    ORTHOLOGS = None
MOUSE_FILES = [MOUSE["table"], MOUSE["proteins"], ORTHOLOGS]
MICE = {
    f"mouse_{name}": path
    for name, path in private("enrichment/mouse", "people", "covariates", "features").items()
}


rule enrichment_simulate_mice:
    """Invented mice that share a planted effect with the simulated cohort."""
    input:
        **tidy("enrichment"),
        truth="results/truth.tsv",
    output:
        **SIMULATED_MICE,
    log:
        "results/logs/enrichment/simulate_mice.log",
    priority: 10
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        seed=config["seed"],
        code=code_digest("enrichment/simulate_mice"),
    script:
        "../../../scripts/enrichment/simulate_mice.py"


rule enrichment_mice:
    """Check the mouse tables, and keep the proteins and sets that both species have."""
    input:
        **tidy("enrichment"),
        # A file that is not there is left to the reader, which says so in one line.
        files=[path for path in user_files(MOUSE_FILES) if is_made(path) or os.path.exists(path)],
        sets="results/resources/gene_sets/enrichment.tsv",
        spellings=ROOT / "resources/csf_mrm_proteins.csv",
    output:
        **MICE,
        sets="results/private/enrichment/mouse/sets.tsv",
        steps="results/enrichment/species/mice.tsv",
        matches="results/enrichment/species/orthologs.tsv",
    log:
        "results/logs/enrichment/mice.log",
    priority: 10
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        settings=MOUSE,
        orthologs=lambda wildcards: ORTHOLOGS,
        set_sizes=config["enrichment"]["set_sizes"],
        stamps=stamps(MOUSE_FILES),
        code=code_digest("enrichment/mice"),
    script:
        "../../../scripts/enrichment/mice.py"


rule enrichment_species_permute:
    """The shared proteins' statistics under shuffles in both species, one shard."""
    input:
        **tidy("enrichment"),
        **MICE,
    output:
        null=temp("results/private/enrichment/null/species.{shard}.zip"),
    log:
        "results/logs/enrichment/species_permute.{shard}.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(60, 10),
    params:
        settings=ENRICHMENT_DRAWS,
        seed=config["seed"],
        shards=config["shards"],
        code=code_digest("enrichment/species_permute"),
    script:
        "../../../scripts/enrichment/species_permute.py"


rule enrichment_species:
    """Sets and proteins in both species, side by side."""
    input:
        **tidy("enrichment"),
        **MICE,
        sets=rules.enrichment_mice.output.sets,
        null=expand(rules.enrichment_species_permute.output.null, shard=SHARDS),
    output:
        species_sets="results/enrichment/species/sets.tsv",
        species_proteins="results/enrichment/species/proteins.tsv",
    log:
        "results/logs/enrichment/species.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(1500),
        runtime=scaled(30),
    params:
        code=code_digest("enrichment/species"),
    script:
        "../../../scripts/enrichment/species.py"
