"""Run the named tasks, or all, and write results/benchmarks.tsv.

A task is a function of a scratch folder that yields `Row`s, listed in its module's `TASKS`.
"""

import importlib
import sys
import tempfile
from pathlib import Path

import pandas as pd

from tests.benchmarks.harness import MissingPeer

MODULES = ["enrichment", "rare_variants", "coexpression", "signatures", "vcf", "workflow"]
COLUMNS = ["task", "peer", "ours_cpu_s", "peer_cpu_s", "ratio", "first_call_s", "note"]


def measure(task):
    with tempfile.TemporaryDirectory() as folder:
        try:
            for row in task(Path(folder)):
                ours, theirs = row.timing.ours, row.peer_seconds
                yield row.peer, ours, theirs, theirs / ours, row.timing.first_call, row.note
        except MissingPeer as missing:
            yield str(missing), None, None, None, None, "missing: it could not be installed"


modules = [importlib.import_module(f"tests.benchmarks.{name}") for name in MODULES]
tasks = {task.__name__: task for module in modules for task in module.TASKS}
if unknown := set(sys.argv[1:]) - set(tasks):
    sys.exit(f"No task {', '.join(unknown)}. The tasks are {', '.join(tasks)}.")
rows = []
for name in sys.argv[1:] or tasks:
    print(name, file=sys.stderr)
    rows += [(name, *row) for row in measure(tasks[name])]
table = pd.DataFrame(rows, columns=COLUMNS)
Path("results").mkdir(exist_ok=True)
table.to_csv("results/benchmarks.tsv", sep="\t", index=False, float_format="%.4g")
print(table.to_string(index=False, float_format="{:.4g}".format))
