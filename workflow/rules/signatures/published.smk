# The paper's descriptions, selections and heat maps.


rule signatures_describe:
    """Demographics, detection limits, single analytes, and APOE by genotype."""
    input:
        **SIGNATURE_TABLES,
    output:
        demographics="results/signatures/published/demographics.tsv",
        group_tests="results/signatures/published/group_tests.tsv",
        undetectable="results/signatures/published/undetectable.tsv",
        tests="results/signatures/published/tests.tsv",
        apoe="results/signatures/published/apoe.tsv",
        apoe_tests="results/signatures/published/apoe_tests.tsv",
    log:
        "results/logs/signatures/describe.log",
    priority: 10
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(10),
    params:
        seed=config["seed"],
        saved=config["signatures"]["saved_contrast"],
        code=code_digest("signatures/describe"),
    script:
        "../../../scripts/signatures/describe.py"


rule signatures_select:
    """The filter and the signature of each contrast and family, on everyone."""
    input:
        **SIGNATURE_TABLES,
    output:
        filter="results/signatures/published/filter.tsv",
        signatures="results/signatures/published/signatures.tsv",
        members="results/signatures/published/members.tsv",
        treatments="results/signatures/published/treatments.tsv",
        inseparable="results/private/signatures/inseparable.tsv",
    log:
        "results/logs/signatures/selection.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(1000, 40),
        runtime=scaled(30, 2),
    params:
        settings=pick("signatures", *SIGNATURE_METHOD, "inseparable", "fixed_size"),
        seed=config["seed"],
        code=code_digest("signatures/selection"),
    script:
        "../../../scripts/signatures/selection.py"


rule signatures_heat_maps:
    """Ordered heat maps of people, and of averages that may be shared."""
    input:
        **SIGNATURE_TABLES,
        members=rules.signatures_select.output.members,
    output:
        averages=figures("signatures", "heat_maps"),
        people=directory("results/private/signatures/heat_maps"),
    log:
        "results/logs/signatures/heat_maps.log",
    conda:
        "../../../envs/core.yaml"
    resources:
        mem_mb=scaled(600, 40),
        runtime=scaled(10),
    params:
        families=config["signatures"]["families"],
        colours=config["signatures"]["heat_map_colours"],
        simulated=PLAN.simulated,
        seed=config["seed"],
        code=code_digest("signatures/heat_maps"),
    script:
        "../../../scripts/signatures/heat_maps.py"
