"""Reference files, and running the workflow as a user does."""

import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import yaml

from adniflow.settings.export import Export

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
SAMPLES = ROOT / "tests/sources/samples"


def shared(path):
    """Return a reference file, which lies beside the repository and not in it."""
    if not SHARED.is_dir():
        pytest.skip("needs the reference material in ../shared")
    return SHARED / path


def snakemake(folder, config, *arguments, succeeds=True):
    """Run the workflow in `folder`, and return what it printed."""
    (folder / "my.yaml").write_text(yaml.safe_dump(config))
    command = [sys.executable, "-m", "snakemake", *arguments, "-s", ROOT / "Snakefile"]
    command += ["--configfile", "my.yaml", "--cores", "2"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    printed = done.stdout + done.stderr
    assert (done.returncode == 0) == succeeds, printed
    return printed


def result(folder, name):
    return pd.read_csv(folder / "results" / name, sep="\t")


def export_of(folder, *patterns):
    """Copy some of the invented sample files into a folder, and return it as an export."""
    folder.mkdir(exist_ok=True)
    for pattern in patterns:
        for file in SAMPLES.glob(pattern):
            shutil.copy(file, folder)
    return Export(str(folder))


def adniflow(folder, *arguments, succeeds=True, program=None, **options):
    """Run the command in `folder`, and return what it printed."""
    command = [program or Path(sys.executable).with_name("adniflow"), *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, **options)
    printed = done.stdout + done.stderr
    assert (done.returncode == 0) == succeeds, printed
    return printed


def shared_tables(folder):
    """Return the result tables outside results/private, by name."""
    results = folder / "results"
    names = [path.relative_to(results) for path in sorted(results.rglob("*.tsv"))]
    return {name.as_posix(): results / name for name in names if name.parts[0] != "private"}


def assert_same_tables(folder, other):
    ours, theirs = shared_tables(folder), shared_tables(other)
    assert ours
    assert ours.keys() == theirs.keys()
    assert [name for name in ours if ours[name].read_bytes() != theirs[name].read_bytes()] == []
