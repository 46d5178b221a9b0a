"""Whatever goes wrong, the documented restart ends with the tables of a clean run."""

import os
import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from tests.support import ROOT, adniflow, assert_same_tables

pytestmark = pytest.mark.faults


def kill_after(folder, jobs, *arguments):
    """Start a run, and kill it with all its children once `jobs` of them have finished."""
    command = [Path(sys.executable).with_name("adniflow"), "run", *arguments]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as run:
        finished = (line for line in run.stderr if line.startswith("["))
        for _ in range(jobs):
            next(finished)
        run.send_signal(signal.SIGSTOP)
        family = [*psutil.Process(run.pid).children(recursive=True), psutil.Process(run.pid)]
        for process in family:
            process.kill()
        psutil.wait_procs(family, timeout=10)


def test_kills_and_a_full_disk_change_nothing_nor_do_shards_and_cores(demo, tmp_path):
    options = ["--cores", "3", "--config", "shards=3"]

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    assert "File too large" in adniflow(
        tmp_path, "run", *options, succeeds=False, preexec_fn=small_disk
    )
    for jobs in (2, 15, 20, 25):
        adniflow(tmp_path, "run", "--unlock", *options)
        kill_after(tmp_path, jobs, *options)
    adniflow(tmp_path, "run", "--unlock", *options)
    assert "The report is at" in adniflow(tmp_path, "run", *options)
    assert_same_tables(tmp_path, demo)


def test_a_truncated_vcf_is_refused_and_a_whole_one_then_gives_the_clean_result(demo, tmp_path):
    shutil.copytree(demo / "results/private/simulated/adni", tmp_path / "adni")
    (tmp_path / "edges.tsv").write_text("SIM00001\tSIM00002\n")
    (tmp_path / "config.yaml").write_text(
        "{adni: {export: adni}, rare_variants: {network: edges.tsv}}"
    )
    vcf, genes = next(tmp_path.glob("adni/*chr2.vcf.gz")), "results/rare_variants/genes.tsv"
    whole = vcf.read_bytes()
    vcf.write_bytes(whole[: len(whole) // 2])
    assert "chr2.vcf.gz: it is damaged or cut short" in adniflow(
        tmp_path, "run", genes, succeeds=False
    )
    assert not (tmp_path / genes).exists()
    assert vcf.read_bytes() == whole[: len(whole) // 2]
    vcf.write_bytes(whole)
    adniflow(tmp_path, "run", genes)
    clean = [
        line for line in (demo / genes).read_text().splitlines() if not line.startswith("adsp")
    ]
    assert (tmp_path / genes).read_text().splitlines() == clean


def test_an_edit_to_the_library_reruns_the_jobs_that_use_it(tmp_path):
    clone, target = tmp_path / "clone", "results/enrichment/sets.tsv"
    for name in ("workflow", "scripts", "config", "envs", "resources"):
        shutil.copytree(ROOT / name, clone / name, ignore=shutil.ignore_patterns("downloads"))
    shutil.copy(ROOT / "Snakefile", clone)
    environment = os.environ | {"PYTHONPATH": str(clone / "workflow/src")}
    adniflow(tmp_path, "run", target, env=environment)
    for module, reruns in (("coexpression/dual.py", False), ("enrichment/sets.py", True)):
        with (clone / "workflow/src/adniflow" / module).open("a") as file:
            file.write("# edited\n")
        printed = adniflow(tmp_path, "run", target, env=environment)
        assert ("] enrichment_sets" in printed) == reruns
        assert "] ingest" not in printed


def test_jobs_that_start_together_compile_a_kernel_once(tmp_path):
    program = (
        "import numpy as np; from adniflow.coexpression import centrality as c;"
        "degrees = c.centralities(1 - np.eye(3))['degree'];"
        "print(degrees.sum(), len(c._shortest_paths.stats.cache_misses))"
    )
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    jobs = [
        subprocess.Popen(
            [sys.executable, "-c", program], stdout=subprocess.PIPE, text=True, env=environment
        )
        for _ in range(5)
    ]
    assert sorted(job.communicate()[0] for job in jobs) == ["6.0 0\n"] * 4 + ["6.0 1\n"]
