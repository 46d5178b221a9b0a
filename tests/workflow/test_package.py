import os
import subprocess
import sys
import tarfile
import zipfile

import pytest
from tests.support import ROOT, adniflow, result

pytestmark = pytest.mark.package
DATA = [
    "downloads/DXSUM.csv", "results/private/people.tsv", "resources/downloads/a.gmt", "my.csv",
    "resources/DXSUM.csv", "config/my.yaml", "scripts/DXSUM.csv", "workflow/src/adniflow/DXSUM.csv",
    "tests/DXSUM.csv", "envs/people.txt", "workflow/report/patients.csv",
]  # fmt: skip


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A clone, with users' data left wherever it might be, built into dist/."""
    folder = tmp_path_factory.mktemp("clone")
    subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
    for name in DATA:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("RID\n1\n")
    subprocess.run([sys.executable, "-m", "build", "--sdist", "--wheel"], cwd=folder, check=True)
    return folder


def test_only_committed_files_are_packed_and_all_that_a_run_needs(clone):
    committed = set(subprocess.check_output(["git", "ls-files"], cwd=clone, text=True).splitlines())
    with tarfile.open(next(clone.glob("dist/*.tar.gz"))) as archive:
        source = {name.partition("/")[2] for name in archive.getnames()}
    assert source - committed == {"PKG-INFO"}
    with zipfile.ZipFile(next(clone.glob("dist/*.whl"))) as archive:
        names = [name for name in archive.namelist() if "dist-info" not in name]
    packed = {
        name.removeprefix("adniflow_workflow/") if "_workflow/" in name else f"workflow/src/{name}"
        for name in names
    }
    needed = ("Snakefile", "workflow/", "scripts/", "config/", "resources/", "envs/")
    assert packed == {name for name in committed if name.startswith(needed)}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_works_outside_the_checkout(source, clone, tmp_path):
    venv, project = tmp_path / "my environment", tmp_path / "project"
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    package = next(clone.glob("dist/*.whl")) if source == "wheel" else f"git+{clone.as_uri()}"
    install = [venv / "bin/python", "-m", "pip", "install", "--quiet", "-c", ROOT / "envs/pins.txt"]
    subprocess.run([*install, package], check=True)
    options = {
        "program": venv / "bin/adniflow",
        "env": {key: value for key, value in os.environ.items() if key != "PYTHONPATH"},
    }
    adniflow(tmp_path, "init", "project", **options)
    assert "ready" in adniflow(project, "check", **options)
    studies = [] if source == "wheel" else ["--config", "studies=[coexpression]"]
    assert "The report is at" in adniflow(project, "run", "--cores", "2", *studies, **options)
    assert result(project, "coexpression/verdict.tsv")["verdict"].item() == "supported"
