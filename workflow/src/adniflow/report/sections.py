"""One study's section: its description in workflow/report, filled with this run's results."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from adniflow.report.views import TableView, cell_text, embedded
from adniflow.settings.config import ROOT, STUDIES, read_yaml
from adniflow.tables.results import read_result

TEMPLATES = ROOT / "workflow/report"


class Results:
    """The files that this run made. Others in the folder may be left from an earlier one."""

    def __init__(self, folder: Path, made: Iterable[str]) -> None:
        self.folder = folder
        self._made = {Path(path).relative_to(folder).as_posix() for path in made}
        self._made = {name for name in self._made if not name.startswith("private/")}
        self._read = cache(lambda name: read_result(folder / name))

    def table(self, name: str) -> pd.DataFrame | None:
        return self._read(name) if name in self._made else None

    def view(self, name: str, how: Mapping[str, Any] | None = None) -> TableView | None:
        """`how` may give a `title`, a query `where`, and columns to `sort` by or put `first`."""
        table, how = self.table(name), how or {}
        if table is None:
            return None
        table = table.query(how["where"]) if "where" in how and len(table) else table
        table = table.sort_values(how["sort"], kind="stable") if "sort" in how else table
        columns = list(dict.fromkeys([*how.get("first", []), *table.columns]))
        return TableView.of(table.filter(columns), name, how.get("title", ""))

    def leftovers(self) -> list[str]:
        """Return the tables that lie among this run's, but are from an earlier one."""
        tables = (
            path for name in (*STUDIES, "across") for path in self.folder.glob(f"{name}/**/*.tsv")
        )
        return sorted({path.relative_to(self.folder).as_posix() for path in tables} - self._made)

    def pictures(self, study: str, pattern: str) -> list[Path]:
        folders = sorted(name for name in self._made if name.startswith(f"{study}/figures/"))
        return [
            png for name in folders for png in sorted((self.folder / name).glob(f"{pattern}.png"))
        ]


def study_section(study: str, results: Results, config: Mapping[str, Any]) -> dict[str, Any]:
    """Return what the page says of a study; only its description if it did not run."""
    section = read_yaml(TEMPLATES / f"{study}.yaml") | {"name": study}
    if (verdict := results.table(f"{study}/verdict.tsv")) is None:
        return section
    shown: dict[Path, Any] = {}
    notes = results.table(f"{study}/notes.tsv")
    return section | {
        "verdict": verdict.iloc[0].to_dict(),
        "numbers": _beside_the_paper(study, results),
        "items": [_item(item, section, results, shown) for item in section["items"]],
        "notes": [*([] if notes is None else notes["note"]), *section.get("substitutes", [])],
        "methods": jinja2.Template(section["methods"]).render(config[study], seed=config["seed"]),
    }


def _beside_the_paper(study: str, results: Results) -> TableView:
    papers = read_result(ROOT / f"resources/published/{study}.tsv", text=["paper"])
    numbers = read_result(results.folder / study / "numbers.tsv", text=["value"])
    as_numbers = pd.to_numeric(numbers["value"], errors="coerce").astype(float)
    values = as_numbers.map(cell_text).where(as_numbers.notna(), numbers["value"])
    papers["this run"] = papers["quantity"].map(
        values.set_axis(numbers["quantity"]).dropna().to_dict()
    )
    return TableView.of(papers, f"{study}/numbers.tsv")


def _item(
    item: dict[str, Any], section: Mapping[str, Any], results: Results, shown: dict[Path, Any]
) -> dict[str, Any]:
    """Fill in an item. A figure is embedded once; later items link to it."""
    study = section["name"]
    # Each study numbers our additions from X1, so only the first study's can go without a prefix.
    added = item["id"].startswith("X") and study != STUDIES[0]
    item = item | {"anchor": f"{study}-{item['id']}" if added else item["id"]}
    figures = []
    for pattern in item.get("figures", []):
        for picture in results.pictures(study, pattern):
            link = picture.with_suffix(".svg").relative_to(results.folder).as_posix()
            figures.append(
                {"see": shown[picture]}
                if picture in shown
                else {"data": embedded(picture), "link": link}
            )
            shown.setdefault(picture, item)
    first = section.get("first_columns", {})
    views = [
        results.view(f"{study}/{table['file']}", table | {"first": first.get(table["file"], [])})
        for table in item.get("tables", [])
    ]
    # A query that finds nothing means that this part did not run; an empty file is a result.
    tables = [
        view
        for view, table in zip(views, item.get("tables", []), strict=True)
        if view and (view.total or figures or not (table.get("where") and item.get("otherwise")))
    ]
    expected = bool(item.get("figures") or item.get("tables"))
    return item | {
        "figures": figures,
        "tables": tables,
        "ran": bool(figures or tables) or not expected,
    }
