"""What a finished run used, by rule: python -m tests.benchmarks.usage results"""

import re
import sys
from pathlib import Path

import pandas as pd

_USED = re.compile(r"Used ([\d.]+) s of CPU \(([\d.]+) s to start\) and (\d+) MB")


def usage(results):
    rows = [
        (f"{log.parent.name}/{log.name.split('.')[0]}", *map(float, used.groups()))
        for log in Path(results).glob("logs/*/*.log")
        if (used := _USED.search(log.read_text()))
    ]
    jobs = pd.DataFrame(rows, columns=["rule", "cpu_s", "start_s", "peak_mb"]).assign(jobs=1)
    totals = {"jobs": "sum", "cpu_s": "sum", "start_s": "sum", "peak_mb": "max"}
    table = jobs.groupby("rule").agg(totals)
    table.loc["all"] = table.agg(totals)
    return table.sort_values("cpu_s", ascending=False)


if __name__ == "__main__":
    print(usage(sys.argv[1]).to_string(float_format="{:.0f}".format))
