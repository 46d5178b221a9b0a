# The paper's networks, and its tests against independent genes.


COEXPRESSION_MODEL = pick("coexpression", "stages", "scale", "weights")


rule coexpression_penalties:
    """Both criteria over the grid of penalties."""
    input:
        **tidy("coexpression"),
    output:
        penalties="results/coexpression/published/penalties.tsv",
    log:
        "results/logs/coexpression/penalties.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(1000, 100),
        runtime=scaled(30, 30),
    params:
        settings=COEXPRESSION_MODEL,
        grid=pick("coexpression", "l1", "l2"),
        code=code_digest("coexpression/penalties"),
    script:
        "../../../scripts/coexpression/penalties.py"


rule coexpression_permute:
    """Fused fits to genes shuffled apart, one shard."""
    input:
        **tidy("coexpression"),
        penalties=rules.coexpression_penalties.output.penalties,
    output:
        shard="results/private/coexpression/permute/{shard}.npz",
    log:
        "results/logs/coexpression/permute.{shard}.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(1000, 100),
        runtime=scaled(60, 300),
    params:
        settings=COEXPRESSION_MODEL,
        permutations=config["coexpression"]["permutations"],
        seed=config["seed"],
        shards=config["shards"],
        code=code_digest("coexpression/permute"),
    script:
        "../../../scripts/coexpression/permute.py"


rule coexpression_edges:
    """Edges with their p-values, and the genes' centralities."""
    input:
        **tidy("coexpression"),
        penalties=rules.coexpression_penalties.output.penalties,
        shards=expand(rules.coexpression_permute.output.shard, shard=SHARDS),
    output:
        edges="results/coexpression/published/edges.tsv",
        centrality="results/coexpression/published/centrality.tsv",
        critical="results/private/coexpression/critical.npy",
    log:
        "results/logs/coexpression/edges.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(1000, 100),
        runtime=scaled(10),
    params:
        settings=COEXPRESSION_MODEL,
        permutations=config["coexpression"]["permutations"],
        code=code_digest("coexpression/edges"),
    script:
        "../../../scripts/coexpression/edges.py"


rule coexpression_lassos:
    """A graphical lasso per stage on the same shuffled genes, one shard."""
    input:
        **tidy("coexpression"),
        penalties=rules.coexpression_penalties.output.penalties,
    output:
        shard="results/private/coexpression/lassos/{shard}.npz",
    log:
        "results/logs/coexpression/lassos.{shard}.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(1000, 100),
        runtime=scaled(60, 300),
    params:
        settings=COEXPRESSION_MODEL,
        permutations=config["coexpression"]["permutations"],
        seed=config["seed"],
        shards=config["shards"],
        code=code_digest("coexpression/lassos"),
    script:
        "../../../scripts/coexpression/lassos.py"


rule coexpression_false_edges:
    """The false edges of each model."""
    input:
        **tidy("coexpression"),
        penalties=rules.coexpression_penalties.output.penalties,
        fused=expand(rules.coexpression_permute.output.shard, shard=SHARDS),
        lasso=expand(rules.coexpression_lassos.output.shard, shard=SHARDS),
    output:
        false_edges="results/coexpression/published/false_edges.tsv",
        false_edge_shares="results/coexpression/published/false_edge_shares.tsv",
    log:
        "results/logs/coexpression/false_edges.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(1000, 100),
        runtime=scaled(10),
    params:
        settings=COEXPRESSION_MODEL,
        permutations=config["coexpression"]["permutations"],
        code=code_digest("coexpression/false_edges"),
    script:
        "../../../scripts/coexpression/false_edges.py"
