"""Checking the config against its schema."""

import difflib
import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from adniflow.tables.errors import InputError

Config = dict[str, Any]

_PACKAGE = Path(__file__).resolve().parents[1]
_IN_CLONE = _PACKAGE.parent.parts[-2:] == ("workflow", "src")
# Where the Snakefile is: the clone, or the copy that a wheel installs beside the package.
ROOT = _PACKAGE.parents[2] if _IN_CLONE else _PACKAGE.with_name("adniflow_workflow")

STUDIES = ("enrichment", "rare_variants", "coexpression", "signatures")


def read_yaml(path: Path) -> Any:
    return yaml.load(path.read_text(encoding="utf-8"), Loader=yaml.CSafeLoader)


def complete(given: Mapping[str, Any], name: str = "config") -> Config:
    """Return the defaults overlaid with `given`, checked. `name` is used in messages."""
    config = read_yaml(ROOT / "config/config.yaml")
    schema = _schema("config")
    for study in STUDIES:
        schema["properties"][study]["properties"] |= _schema(study)
    config = json.loads(json.dumps(overlay(config, given), default=str))  # dates become text
    for error in jsonschema.Draft202012Validator(
        schema, format_checker=jsonschema.FormatChecker(["date"])
    ).iter_errors(config):
        raise _explain(error, name)
    return config


@cache
def input_keys(study: str) -> list[str]:
    """Return the keys that describe a study's input, as opposed to its method."""
    return list(_schema("config")["properties"][study]["properties"])


def overlay(defaults: Any, given: Any) -> Any:
    """Merge nested mappings; `given` wins."""
    if isinstance(defaults, Mapping) and isinstance(given, Mapping | None):
        changed = {key: overlay(defaults.get(key), value) for key, value in (given or {}).items()}
        return {**defaults, **changed}
    return given


def _schema(name: str) -> Any:
    return read_yaml(ROOT / f"workflow/schemas/{name}.schema.yaml")


def _explain(error: Any, name: str) -> InputError:
    path = [str(key) for key in error.absolute_path]
    cure = "config/config.yaml lists every key"
    if error.validator == "additionalProperties":
        known = error.schema["properties"]
        unknown = next(key for key in error.instance if key not in known)
        if close := difflib.get_close_matches(unknown, known, n=1):
            cure = f"Write '{close[0]}', or delete it"
        return InputError(name, "unknown key", cure, place=".".join([*path, unknown]))
    return InputError(name, error.message, cure, place=".".join(path))
