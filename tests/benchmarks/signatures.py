"""Benchmarks of the signature study."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np

from adniflow import signatures
from tests.benchmarks.harness import Row, debian_program, run_python, timed

MIP_SECONDS = 150

WEKA = """
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import weka.core.Instances;
import weka.filters.Filter;
import weka.filters.supervised.attribute.Discretize;

public class Peer {
    public static void main(String[] arguments) throws Exception {
        Instances data = new Instances(new java.io.FileReader("data.arff"));
        data.setClassIndex(data.numAttributes() - 1);
        Discretize filter = null;
        long best = Long.MAX_VALUE;
        for (int repeat = 0; repeat < 3; repeat++) {
            long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            filter = new Discretize();
            filter.setInputFormat(data);
            Filter.useFilter(data, filter);
            long end = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            best = Math.min(best, end - start);
        }
        for (int j = 0; j < data.classIndex(); j++)
            if (filter.getCutPoints(j) != null)
                System.out.println("[" + j + "," + Arrays.toString(filter.getCutPoints(j)) + "]");
        System.out.println(best / 1e9);
    }
}
"""

MIP = """
import json, os, numpy as np, pulp
serves = np.load("serves.npy")
program = pulp.LpProblem("cover", pulp.LpMinimize)
x = [pulp.LpVariable(f"x{j}", cat="Binary") for j in range(serves.shape[1])]
program += pulp.lpSum(x)
for row in serves:
    program += pulp.LpAffineExpression((x[j], 1) for j in np.flatnonzero(row)) >= 1
before = sum(os.times()[:4])
program.solve(pulp.%s(msg=False, gapRel=0, threads=1, timeLimit=%d))
seconds = sum(os.times()[:4]) - before
chosen = [j for j, variable in enumerate(x) if (variable.value() or 0) > 0.5]
json.dump([chosen, program.sol_status == pulp.LpSolutionOptimal], open("answer.json", "w"))
print(seconds)
"""


def entropy_filter(folder):
    rng, is_case = np.random.default_rng(0), np.arange(217) >= 54
    z = rng.normal(size=(146, 217)) + np.outer(np.arange(146) < 16, is_case) * 0.7
    first, second = np.triu_indices(146, 1)
    values = (z[first] - z[second]).round(5)  # WEKA takes values within 1e-6 to be equal
    ours, timing = timed(lambda: signatures.entropy_filter(values, is_case), repeats=10)

    debian_program("weka")
    if not shutil.which("javac"):
        debian_program("default-jdk-headless")
    names = "".join(f"@attribute f{j} numeric\n" for j in range(len(values)))
    header = f"@relation pairs\n{names}@attribute class {{0,1}}\n@data"
    table = np.vstack([values, is_case]).T
    np.savetxt(folder / "data.arff", table, "%.10g", ",", header=header, comments="")
    (folder / "Peer.java").write_text(WEKA)
    command = ["java", "-XX:+UseSerialGC", "-cp", "/usr/share/java/weka.jar", "Peer.java"]
    done = subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True)
    *lines, seconds = done.stdout.splitlines()
    theirs = dict(map(json.loads, lines))
    assert list(ours.index) == list(theirs)
    assert all(np.abs(np.subtract(theirs[j], cut)).min() < 1e-9 for j, cut in ours["cut"].items())
    yield Row("WEKA Discretize", timing, float(seconds), f"{len(ours)} pass; filtering only")


def feature_set(folder):
    # Synthetic, of the paper's shape: the top 100 differences in 54 controls and 163 cases.
    case = json.loads(Path(__file__).with_name("feature_set.json").read_text())
    bits = np.array([list(text) for text in [case["labels"], *case["columns"]]]) == "1"
    binary, is_case = bits[1:], bits[0]
    ours, timing = timed(lambda: signatures.smallest_set(binary, is_case))
    assert ours.proved and list(ours.features) == case["expected"]["features"]

    i, j = np.triu_indices(len(is_case), 1)
    serves = ((binary[:, i] != binary[:, j]) == (is_case[i] != is_case[j])).T
    np.save(folder / "serves.npy", serves)
    for peer, solver in (("HiGHS", "HiGHS"), ("CBC", "PULP_CBC_CMD")):
        seconds = run_python(MIP % (solver, MIP_SECONDS), folder)
        chosen, proved = json.loads((folder / "answer.json").read_text())
        size, covers = len(chosen), serves[:, chosen].any(axis=1).all()
        assert not covers or size >= len(ours.features)
        assert not proved or size == len(ours.features)
        reached = f"k = {size}" if covers else "no cover"
        note = f"proved {reached}" if proved else f"stopped with {reached}, unproved"
        note += f"; ours proves k = {len(ours.features)} and the coverage"
        yield Row(peer, timing, min(seconds, MIP_SECONDS), note)


TASKS = [entropy_filter, feature_set]
