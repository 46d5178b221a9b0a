"""People, features and permutations times ten, one at a time, through the workflow.

python -m tests.benchmarks.scaling [STUDY...] prints the CPU seconds of the jobs after their
start-up, and the largest job's memory, for each study's validated table.
"""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks import inputs
from tests.benchmarks.usage import usage
from tests.support import snakemake

BASES = {  # people, features, permutations, and the target
    "enrichment": (152, 142, 2000, "sets"),
    "rare_variants": (439, 1331, 999, "network_test"),
    "coexpression": (662, 20, 100, "edge_trends"),
    "signatures": (217, 46, 100, "accuracy"),
}

print("| Study | People x features x permutations | CPU s | Peak MB |\n|---|---|---|---|")
for study in sys.argv[1:] or BASES:
    *base, target = BASES[study]
    for larger in (None, 0, 1, 2):
        sizes = [size * (10 if i == larger else 1) for i, size in enumerate(base)]
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            config = {study: getattr(inputs, study)(folder, *sizes)}
            snakemake(folder, config, f"results/{study}/validated/{target}.tsv")
            used = usage(folder / "results").loc["all"]
        shape, seconds = " x ".join(map("{:,}".format, sizes)), used["cpu_s"] - used["start_s"]
        print(f"| {study} | {shape} | {seconds:.1f} | {used['peak_mb']:.0f} |", flush=True)
