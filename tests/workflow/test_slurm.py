"""The demo on a real one-node SLURM. Needs root and Debian's packages; see docs/running.md."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from tests.support import adniflow, assert_same_tables, shared

pytestmark = pytest.mark.slurm
EAGER = ["--slurm-init-seconds-before-status-checks", "1", "--seconds-between-status-checks", "1"]


@pytest.fixture
def cluster():
    tool, folder = shared("tools/local-slurm"), Path(tempfile.mkdtemp())
    subprocess.run(
        ["bash", tool, "start", folder], check=True, env=os.environ | {"LOCAL_SLURM_CPUS": "4"}
    )
    try:
        settings = subprocess.check_output(
            ["bash", "-c", 'source "$0" && env -0', folder / "env"], text=True
        )
        yield dict(line.split("=", 1) for line in settings.split("\0") if line)
    finally:
        subprocess.run(["bash", tool, "stop", folder], check=True)
        shutil.rmtree(folder)


def test_the_cluster_gives_the_laptops_tables_even_after_a_kill_for_memory(cluster, demo, tmp_path):
    starved = ["--set-resources", "coexpression_penalties:mem_mb=60 if attempt == 1 else 2000"]
    program = Path(sys.executable).with_name("adniflow")
    printed = adniflow(
        tmp_path, "run", "--profile", "slurm", *EAGER, *starved, env=cluster, program=program
    )
    assert "coexpression_penalties failed" in printed
    assert any(
        "exceeded" in log.read_text().lower()
        for log in tmp_path.glob(".snakemake/slurm_logs/rule_coexpression_penalties/**/*.log")
    )
    assert_same_tables(tmp_path, demo)
