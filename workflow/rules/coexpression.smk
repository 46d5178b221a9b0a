# Co-expression networks of ordered stages.


rule coexpression_penalties:
    """AIC over the grid of penalties."""
    input:
        **tidy("coexpression"),
    output:
        penalties="results/coexpression/published/penalties.tsv",
    log:
        "results/logs/coexpression/penalties.log",
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        settings=pick("coexpression", "stages", "scale", "weights"),
        grid=pick("coexpression", "l1", "l2"),
        code=code_digest("coexpression/penalties"),
    script:
        "../../scripts/coexpression/penalties.py"


rule coexpression_permute:
    """Fits to genes shuffled apart, one shard."""
    input:
        **tidy("coexpression"),
        penalties=rules.coexpression_penalties.output.penalties,
    output:
        exceeding="results/private/coexpression/exceeding/{shard}.npy",
    log:
        "results/logs/coexpression/permute.{shard}.log",
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(30, 30),
    params:
        settings=pick("coexpression", "stages", "scale", "weights"),
        permutations=config["coexpression"]["permutations"],
        seed=config["seed"],
        shards=config["shards"],
        code=code_digest("coexpression/permute"),
    script:
        "../../scripts/coexpression/permute.py"


rule coexpression_edges:
    """Edges with their p-values, and the genes' centralities."""
    input:
        **tidy("coexpression"),
        penalties=rules.coexpression_penalties.output.penalties,
        exceeding=expand(rules.coexpression_permute.output.exceeding, shard=SHARDS),
    output:
        edges="results/coexpression/published/edges.tsv",
        centrality="results/coexpression/published/centrality.tsv",
    log:
        "results/logs/coexpression/edges.log",
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        settings=pick("coexpression", "stages", "scale", "weights"),
        permutations=config["coexpression"]["permutations"],
        code=code_digest("coexpression/edges"),
    script:
        "../../scripts/coexpression/edges.py"


rule coexpression_figures:
    """Each stage's network."""
    input:
        **tidy("coexpression"),
        edges=rules.coexpression_edges.output.edges,
    output:
        figures("coexpression", "networks"),
    log:
        "results/logs/coexpression/figures.log",
    conda:
        "../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        stages=config["coexpression"]["stages"],
        simulated=PLAN.simulated,
        code=code_digest("coexpression/figures"),
    script:
        "../../scripts/coexpression/figures.py"


RESULTS["coexpression"] = [
    "results/coexpression/cohort.tsv",
    rules.coexpression_penalties.output,
    rules.coexpression_edges.output,
    rules.coexpression_figures.output,
]
