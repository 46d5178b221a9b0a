import ast
import os
import re
import subprocess
import sys

import pandas as pd
import pytest
import yaml
from packaging.requirements import Requirement
from tests.support import ROOT, adniflow, result, shared_tables

from adniflow.settings.digest import imported_files

PACKAGES = {"PIL": "pillow", "bs4": "beautifulsoup4", "sklearn": "scikit-learn", "yaml": "pyyaml"}
BROUGHT_BY = {"cycler": "matplotlib", "llvmlite": "numba", "markupsafe": "jinja2"}


def packages_of(environment):
    listed = yaml.safe_load((ROOT / f"envs/{environment}.yaml").read_text())["dependencies"]
    specs = [
        spec for entry in listed for spec in (entry["pip"] if isinstance(entry, dict) else [entry])
    ]
    return dict(re.split("==?", spec) for spec in specs if "=" in spec)


def modules_of(environment):
    """Return the outside modules that the environment's scripts import, directly or not."""
    rules = "".join(path.read_text() for path in (ROOT / "workflow/rules").rglob("*.smk"))
    pairs = re.findall(r'envs/(\w+)\.yaml".*?scripts/([\w/]+)\.py"', rules, re.S)
    files = {
        file for name, script in pairs if name == environment for file in imported_files(script)
    }
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text()))]
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    names += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return {name.split(".")[0] for name in names} - {"adniflow", *sys.stdlib_module_names}


@pytest.mark.parametrize("environment", [path.stem for path in sorted(ROOT.glob("envs/*.yaml"))])
def test_an_environment_follows_the_pins_and_holds_what_its_scripts_import(environment):
    packages = packages_of(environment)
    python = {"python_full_version": f"{packages.pop('python')}.0"}
    pins = map(Requirement, (ROOT / "envs/pins.txt").read_text().splitlines())
    pinned = {
        pin.name: str(pin.specifier)[2:]
        for pin in pins
        if not pin.marker or pin.marker.evaluate(python)
    }
    assert packages == {name: pinned[name] for name in packages}
    needed = {(PACKAGES | BROUGHT_BY).get(module, module) for module in modules_of(environment)}
    assert needed
    assert needed - packages.keys() == set()


@pytest.mark.conda
def test_the_demo_runs_in_conda_environments(demo, tmp_path):
    prefix = ROOT / "build/conda"
    path = os.pathsep.join(
        [os.environ["PATH"], str(prefix / "base/condabin"), str(prefix / "base/bin")]
    )
    options = ["--sdm", "conda", "--conda-prefix", prefix / "envs", "--cores", "2"]
    adniflow(tmp_path, "run", *options, env=os.environ | {"PATH": path})
    for name in ("core", "genetics"):  # a job would quietly fall back on the host's packages
        text = (ROOT / f"envs/{name}.yaml").read_text()
        (made,) = [path for path in prefix.glob("envs/*.yaml") if path.read_text() == text]
        subprocess.run(
            [
                made.with_suffix("") / "bin/python",
                "-I",
                "-c",
                f"import {', '.join(modules_of(name))}",
            ],
            check=True,
        )
    assert shared_tables(tmp_path).keys() == shared_tables(demo).keys()
    for study in ("enrichment", "rare_variants", "coexpression", "signatures"):
        for name in (f"{study}/cohort.tsv", f"{study}/findings.tsv"):
            pd.testing.assert_frame_equal(result(tmp_path, name), result(demo, name), rtol=1e-3)
