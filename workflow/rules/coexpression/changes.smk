# What changes from stage to stage, and whether chance would do the same.


COEXPRESSION_BOOTSTRAPS = config["coexpression"]["bootstraps"] or max(
    config["coexpression"]["permutations"] // 5, 20
)


rule coexpression_refit:
    """The paper's procedure on shuffled stage labels, one shard."""
    input:
        **tidy("coexpression", "pathways"),
        penalties=rules.coexpression_penalties.output.penalties,
        critical=rules.coexpression_edges.output.critical,
    output:
        shard="results/private/coexpression/refit/{shard}.npz",
    log:
        "results/logs/coexpression/refit.{shard}.log",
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
        code=code_digest("coexpression/refit"),
    script:
        "../../../scripts/coexpression/refit.py"


rule coexpression_changes:
    """The paper's lists of edges, genes, pathways and hubs, with their null."""
    input:
        **tidy("coexpression", "pathways"),
        penalties=rules.coexpression_penalties.output.penalties,
        critical=rules.coexpression_edges.output.critical,
        shards=expand(rules.coexpression_refit.output.shard, shard=SHARDS),
    output:
        changing_edges="results/coexpression/published/changing_edges.tsv",
        cluster_pathways="results/coexpression/published/cluster_pathways.tsv",
        hubs="results/coexpression/published/hubs.tsv",
        nulls="results/coexpression/validated/nulls.tsv",
        gene_trends="results/coexpression/validated/gene_trends.tsv",
    log:
        "results/logs/coexpression/changes.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(1000, 100),
        runtime=scaled(10),
    params:
        settings=COEXPRESSION_MODEL,
        code=code_digest("coexpression/changes"),
    script:
        "../../../scripts/coexpression/changes.py"


rule coexpression_shuffle_trends:
    """The edges' trends under shuffled stage labels, one shard."""
    input:
        **tidy("coexpression"),
    output:
        shard="results/private/coexpression/shuffle_trends/{shard}.npz",
    log:
        "results/logs/coexpression/shuffle_trends.{shard}.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(1000, 100),
        runtime=scaled(60, 300),
    params:
        settings=pick("coexpression", "stages", "trend_test"),
        permutations=config["coexpression"]["permutations"],
        seed=config["seed"],
        shards=config["shards"],
        code=code_digest("coexpression/shuffle_trends"),
    script:
        "../../../scripts/coexpression/shuffle_trends.py"


rule coexpression_trends:
    """The trend test of every pair of genes."""
    input:
        **tidy("coexpression"),
        shards=expand(rules.coexpression_shuffle_trends.output.shard, shard=SHARDS),
    output:
        edge_trends="results/coexpression/validated/edge_trends.tsv",
    log:
        "results/logs/coexpression/trends.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(1000, 100),
        runtime=scaled(10),
    params:
        settings=pick("coexpression", "stages", "trend_test"),
        code=code_digest("coexpression/trends"),
    script:
        "../../../scripts/coexpression/trends.py"


rule coexpression_resample:
    """Fits to resampled people at the validated penalties, one shard."""
    input:
        **tidy("coexpression"),
        penalties=rules.coexpression_penalties.output.penalties,
    output:
        shard="results/private/coexpression/resample/{shard}.npz",
    log:
        "results/logs/coexpression/resample.{shard}.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(1000, 100),
        runtime=scaled(60, 300),
    params:
        settings=COEXPRESSION_MODEL,
        resamples=COEXPRESSION_BOOTSTRAPS,
        seed=config["seed"],
        shards=config["shards"],
        code=code_digest("coexpression/resample"),
    script:
        "../../../scripts/coexpression/resample.py"


rule coexpression_stability:
    """The validated networks, with each edge's stability."""
    input:
        **tidy("coexpression"),
        penalties=rules.coexpression_penalties.output.penalties,
        shards=expand(rules.coexpression_resample.output.shard, shard=SHARDS),
    output:
        stable="results/coexpression/validated/edges.tsv",
    log:
        "results/logs/coexpression/stability.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(1000, 100),
        runtime=scaled(10),
    params:
        settings=COEXPRESSION_MODEL,
        resamples=COEXPRESSION_BOOTSTRAPS,
        code=code_digest("coexpression/stability"),
    script:
        "../../../scripts/coexpression/stability.py"
