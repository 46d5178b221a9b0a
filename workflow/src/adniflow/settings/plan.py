"""What a config asks for: which studies run, and on which input."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from adniflow.settings.config import STUDIES, Config, complete, input_keys, overlay
from adniflow.tables.errors import InputError, listing

SIMULATED = "results/private/simulated"
EXAMPLES = "results/private/examples"
_FILE_KEYS = ("table", "gene_sets", "burden", "network", "ldd")

_COVARIATES = {"id": "rid", "covariates": ["age", "sex"]}
_SIMULATED_INPUTS = {
    "enrichment": {
        "id": "rid", "table": f"{SIMULATED}/csf.csv", "outcome": "baseline", "case": "AD",
        "control": "CN", "covariates": ["age", "sex", "apoe4"],
        "interactions": ["sex", "age", "apoe4"], "gene_sets": [f"{SIMULATED}/csf_sets.gmt"],
    },
    "rare_variants": {
        **_COVARIATES, "table": f"{SIMULATED}/people.csv", "outcome": "latest", "case": "AD",
        "control": "CN", "burden": f"{SIMULATED}/burden.csv",
        "network": f"{SIMULATED}/hippocampus.tsv",
    },
    "coexpression": {**_COVARIATES, "table": f"{SIMULATED}/expression.csv", "stage": "entry_group"},
    "signatures": {
        "id": "rid", "covariates": ["age", "sex", "apoe"], "table": f"{SIMULATED}/plasma.csv",
        "outcome": "latest", "case": "AD", "control": "CN",
    },
}  # fmt: skip


class Plan:
    """The complete `config`, the `studies` that run, and why the others are `skipped`."""

    def __init__(self, given: Mapping[str, Any], name: str = "config") -> None:
        self.name, self.config = name, complete(given, name)
        self.simulated = not any(self.config[study]["table"] for study in STUDIES)
        if self.simulated:
            self.config = overlay(self.config, _SIMULATED_INPUTS)
        self.skipped = {study: why for study in STUDIES if (why := self._obstacle(study))}
        self.studies = [study for study in STUDIES if study not in self.skipped]
        self.cohorts = ["custom"]
        self.networks = ["main"]
        if set(self.config["studies"]) != set(STUDIES):
            for study in self.config["studies"]:
                self.require(study)
        self._settle_interactions()

    def require(self, study: str) -> None:
        """Refuse a study that was asked for by name but cannot run."""
        if study in self.skipped:
            cure = "See config/README.md for the input that it needs"
            raise InputError(self.name, f"{study} cannot run: {self.skipped[study]}", cure)

    def from_adni(self, study: str) -> bool:
        """Whether a study reads ADNI's download, real or simulated, and not a user's table."""
        return not self.config[study]["table"]

    def inputs(self, study: str) -> Config:
        """Return the settings that decide a study's tidy tables."""
        return {key: self.config[study][key] for key in input_keys(study)}

    def check_files(self) -> None:
        """Refuse a path that names no file."""
        for study in self.studies:
            for key in _FILE_KEYS:
                for path in files_in(self.config[study].get(key)):
                    if not is_made(path) and not Path(path).is_file():
                        cure = f"Correct `{study}.{key}`; a relative path starts at {Path.cwd()}"
                        raise InputError(path, "no such file", cure)

    def _obstacle(self, study: str) -> str | None:
        if study not in self.config["studies"]:
            return "it is not listed under `studies`"
        return None if self.config[study]["table"] else f"`{study}.table` is not set"

    def _settle_interactions(self) -> None:
        settings = self.config["enrichment"]
        settings["interactions"] = settings["interactions"] or []
        if extra := [
            x for x in settings["interactions"] if x not in (settings["covariates"] or [])
        ]:
            problem = f"{listing(extra)} is not among the covariates"
            raise InputError(self.name, problem, "Add it there", place="enrichment.interactions")


def files_in(setting: Any) -> Iterator[str]:
    """Yield the files on disk that a path, or a list or mapping of paths, stands for."""
    if isinstance(setting, str):
        yield setting.split("::")[0]
    elif setting:
        for value in setting.values() if isinstance(setting, Mapping) else setting:
            yield from files_in(value)


def is_made(path: str) -> bool:
    """Whether a rule makes this input."""
    return path.startswith((SIMULATED, EXAMPLES))
