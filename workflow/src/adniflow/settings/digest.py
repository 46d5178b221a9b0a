"""Fingerprints that make Snakemake rerun a job when its code or its files change."""

import ast
import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from adniflow.settings.config import ROOT

_SOURCE = Path(__file__).resolve().parents[2]


def code_digest(script: str) -> str:
    """Hash the library modules that `scripts/<script>.py` imports, directly or not."""
    return hashlib.sha256(b"".join(sorted(map(_hash, imported_files(script))))).hexdigest()[:16]


def imported_files(script: str) -> set[Path]:
    seen: set[Path] = set()
    waiting = [ROOT / "scripts" / f"{script}.py"]
    while waiting:
        if (file := waiting.pop()) not in seen:
            seen.add(file)
            waiting += _imported(file)
    return seen


def content_digest(*folders: str) -> str:
    """Hash the shipped files in some folders."""
    files = sorted(file for folder in folders for file in (ROOT / folder).iterdir())
    return hashlib.sha256(b"".join(map(_hash, files))).hexdigest()[:16]


def file_stamps(paths: Iterable[str]) -> list[tuple[str, int, int]]:
    """Return name, size and time of each file: Snakemake misses a new file with an older date."""
    found = [(str(path), Path(path).stat()) for path in paths if Path(path).is_file()]
    return [(name, status.st_size, status.st_mtime_ns) for name, status in found]


@cache
def _hash(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()


@cache
def _imported(file: Path) -> list[Path]:
    names = []
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    stems = [_SOURCE.joinpath(*name.split(".")) for name in names if name.startswith("adniflow")]
    files = [path for stem in stems for path in (stem.with_suffix(".py"), stem / "__init__.py")]
    return [path for path in files if path.is_file()]
