# The report.


rule report:
    """One page that gathers every study."""
    input:
        results=[RESULTS[study] for study in PLAN.studies],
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
        studies=PLAN.studies,
        skipped=PLAN.skipped,
        simulated=PLAN.simulated,
        code=code_digest("report/page"),
    script:
        "../../scripts/report/page.py"


onsuccess:
    if os.path.exists("results/report.html"):
        print(f"The report is at {os.path.abspath('results/report.html')}", file=sys.stderr)
