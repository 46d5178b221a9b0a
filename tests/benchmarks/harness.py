"""Timing, and the outside tools that ours are compared with."""

import os
import resource
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

PEERS = Path(os.environ.get("ADNIFLOW_PEERS", Path.home() / ".cache/adniflow/peers"))
R_PACKAGES = ["r-base", "r-glmnet", "r-stabs", "r-skat"]
PYTHON_PACKAGES = ["gglasso", "highspy", "pulp"]


class MissingPeer(Exception):
    """A peer that could not be installed here."""


@dataclass
class Timing:
    """CPU seconds. `first_call` is what ours took more the first time: compiling or loading."""

    ours: float
    first_call: float


@dataclass
class Row:
    """One comparison, made only after the answers were found to agree."""

    peer: str
    timing: Timing
    peer_seconds: float
    note: str = ""


def timed(function, repeats=3):
    """Return the function's result, and its best time after a first call."""
    seconds = []
    for _ in range(1 + repeats):
        start = time.process_time()
        answer = function()
        seconds.append(time.process_time() - start)
    return answer, Timing(min(seconds[1:]), max(seconds[0] - min(seconds[1:]), 0))


def children_seconds(function):
    """Return the CPU time of the programs that `function` runs."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    function()
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def run_r(code, folder):
    """Run R code in `folder`, and return the last word that it prints: its CPU seconds."""
    program = PEERS / "r/bin/Rscript"
    if not program.exists():
        installer = next(filter(None, map(shutil.which, ["micromamba", "mamba", "conda"])), "conda")
        channel = ["--override-channels", "-c", "conda-forge"]
        _install("R", [installer, "create", "-y", "-p", PEERS / "r", *channel, *R_PACKAGES])
    (folder / "peer.R").write_text(code)
    return _seconds([program, "peer.R"], folder)


def run_python(code, folder):
    """Like `run_r`, in an environment that holds the peers from PyPI."""
    program, ready = PEERS / "python/bin/python", PEERS / "python/ready"
    if not ready.exists():
        _install("Python peers", [sys.executable, "-m", "venv", PEERS / "python"])
        _install("Python peers", [program, "-m", "pip", "install", *PYTHON_PACKAGES])
        ready.touch()
    (folder / "peer.py").write_text(code)
    return _seconds([program, "peer.py"], folder)


def debian_program(name):
    """Return the path of a program, installing Debian's package of that name if need be."""
    if not shutil.which(name):
        _install(name, ["apt-get", "install", "-y", "--no-install-recommends", name])
    return shutil.which(name)


def _install(name, command):
    try:
        subprocess.run(command, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        raise MissingPeer(name) from None


def _seconds(command, folder):
    done = subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True)
    return float(done.stdout.split()[-1])
