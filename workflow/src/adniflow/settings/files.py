"""The files that settings name, and the places where rules make inputs."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from adniflow.tables.files import INSIDE

SIMULATED = "results/private/simulated"
EXAMPLES = "results/private/examples"
DOWNLOADS = "resources/downloads"

_SIMULATED_EXPORTS = (f"{SIMULATED}/adni/", f"{SIMULATED}/adsp/")


def texts_in(setting: Any) -> list[str]:
    """Return every text in a setting, however it is nested."""
    if isinstance(setting, Mapping | list | tuple):
        values = setting.values() if isinstance(setting, Mapping) else setting
        return [text for value in values for text in texts_in(value)]
    return [setting] if isinstance(setting, str) else []


def files_in(setting: Any) -> Iterator[str]:
    """Yield what Snakemake should wait for, given a path or a list or mapping of paths."""
    for path in texts_in(setting):
        export = next((folder for folder in _SIMULATED_EXPORTS if path.startswith(folder)), None)
        yield export.rstrip("/") if export else path.split(INSIDE)[0]


def is_made(path: str) -> bool:
    """Whether a rule makes this input."""
    return path.startswith((SIMULATED, EXAMPLES, DOWNLOADS))


def string_info(links: str) -> str | None:
    """Return the file of protein names that goes with one of STRING's networks."""
    name = Path(links).name
    return (
        str(Path(links).with_name(name.replace(".links.", ".info.")))
        if ".protein.links." in name
        else None
    )
