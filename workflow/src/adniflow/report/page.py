"""Filling the report's template."""

import base64
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import jinja2

from adniflow.settings.config import ROOT, read_yaml
from adniflow.tables.results import read_result

TEMPLATES = ROOT / "workflow/report"


def render(
    results: Path,
    made: Iterable[str],
    studies: list[str],
    skipped: Mapping[str, str],
    simulated: bool,
) -> str:
    """Return the page. Only the files in `made` are shown: others may be left from earlier runs."""
    files = [Path(path) for path in made]
    sections = [_section(results / study, files) for study in studies]
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(TEMPLATES), autoescape=True)
    page = environment.get_template("page.html")
    return page.render(sections=sections, skipped=skipped, simulated=simulated)


def _section(folder: Path, files: list[Path]) -> dict[str, Any]:
    section = read_yaml(TEMPLATES / f"{folder.name}.yaml")
    pictures = [
        png for path in files if folder in path.parents for png in sorted(path.glob("*.png"))
    ]
    for item in section["items"]:
        item["figures"] = [
            base64.b64encode(png.read_bytes()).decode()
            for pattern in item.get("figures", [])
            for png in pictures
            if png.match(f"{pattern}.png")
        ]
        tables = []
        for table in item.get("tables", []):
            if folder / table["file"] in files:
                rows = read_result(folder / table["file"])
                tables.append(rows.query(table["where"]) if "where" in table else rows)
        item["tables"] = tables
    return section
