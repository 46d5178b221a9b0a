"""The record of a run: its inputs with their checksums, its config, and the software."""

import hashlib
import json
import platform
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import Any

from adniflow.settings.catalogue import ADSP, CLINICAL
from adniflow.settings.export import export_at, vintage
from adniflow.settings.files import string_info, texts_in
from adniflow.settings.plan import Plan
from adniflow.tables.files import INSIDE

FORMAT = 1
WHOLE_UP_TO = 2**31  # hashing hundreds of gigabytes would take longer than the analysis
_PACKAGES = {
    "adniflow", "cyvcf2", "matplotlib", "networkx", "numba", "numpy", "pandas", "pulp", "pysam",
    "scikit-learn", "scipy", "snakemake", "statsmodels",
}  # fmt: skip


def study_manifest(plan: Plan, study: str, extra: list[str]) -> dict[str, Any]:
    """Describe one study's run. `extra` are inputs that the config does not spell out."""
    config = plan.config
    used, ignored = [*extra, *texts_in(config[study])], dict[str, str]()
    searched = [("adni", (*CLINICAL, *plan.kinds(study)))] if plan.uses_clinical(study) else []
    for cohort in plan.cohorts if study == "rare_variants" else []:
        used += texts_in(plan.inputs(study, cohort))
        searched += [("adsp", ADSP)] * (cohort == "adsp")
    for source, kinds in searched:
        for choice in map(export_at(config[source]["export"]).choose, kinds):
            used += filter(None, [choice.location])
            ignored |= choice.ignored
    used += filter(None, map(string_info, list(used)))
    return {
        "format": FORMAT,
        "finished": datetime.now(UTC).isoformat(timespec="seconds"),
        "simulated": plan.simulated,
        "seed": config["seed"],
        "inputs": [_describe(location) for location in sorted(set(used)) if _is_file(location)],
        "ignored": ignored,
        "versions": _versions(),
        "config": config,
    }


def merged_manifest(paths: Iterable[str]) -> dict[str, Any]:
    parts = [json.loads(Path(path).read_text(encoding="utf-8")) for path in paths]
    inputs = {entry["file"]: entry for part in parts for entry in part["inputs"]}
    ignored = {name: why for part in parts for name, why in part["ignored"].items()}
    latest = max(parts, key=lambda part: part["finished"])
    return latest | {"inputs": [inputs[name] for name in sorted(inputs)], "ignored": ignored}


def write_manifest(manifest: Mapping[str, Any], path: str) -> None:
    Path(path).write_text(
        json.dumps(manifest, indent=1, ensure_ascii=False) + "\n", encoding="utf-8"
    )


def _is_file(location: str) -> bool:
    return Path(location.split(INSIDE)[0]).is_file()


def _describe(location: str) -> dict[str, object]:
    """Describe a file; for a member of a zip, size and checksum are the zip's."""
    path = Path(location.split(INSIDE)[0])
    size = path.stat().st_size
    with path.open("rb") as file:
        if size <= WHOLE_UP_TO:
            checksum = {"sha256": hashlib.file_digest(file, "sha256").hexdigest()}
        else:
            start = file.read(2**26)
            file.seek(size - 2**26)
            checksum = {"sha256_of_both_ends": hashlib.sha256(start + file.read()).hexdigest()}
    return {"file": location, "dated": str(vintage(location) or ""), "bytes": size, **checksum}


def _versions() -> dict[str, str]:
    installed = {found.name.casefold() for found in metadata.distributions()}
    versions = {name: metadata.version(name) for name in sorted(_PACKAGES & installed)}
    return {"python": platform.python_version(), **versions}
