# The paper's simulations.


rule enrichment_trials:
    """Simulated data sets of every scenario, one shard. It only waits for the input's check."""
    input:
        ancient(rules.enrichment_sets.output.sets),
    output:
        trials="results/private/enrichment/trials/{shard}.tsv",
    log:
        "results/logs/enrichment/trials.{shard}.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600),
        runtime=scaled(30),
    params:
        settings=config["enrichment"]["simulation"],
        seed=config["seed"],
        shards=config["shards"],
        code=code_digest("enrichment/trials"),
    script:
        "../../../scripts/enrichment/trials.py"


rule enrichment_power:
    """Power and error rates over the simulated data sets."""
    input:
        expand(rules.enrichment_trials.output.trials, shard=SHARDS),
    output:
        trials="results/enrichment/simulation/trials.tsv",
        roc="results/enrichment/simulation/roc.tsv",
        power="results/enrichment/simulation/power.tsv",
        null="results/enrichment/simulation/null.tsv",
    log:
        "results/logs/enrichment/power.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600),
        runtime=scaled(10),
    params:
        code=code_digest("enrichment/power"),
    script:
        "../../../scripts/enrichment/power.py"
