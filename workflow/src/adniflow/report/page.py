"""The whole page."""

import json
from collections.abc import Mapping

import jinja2
import pandas as pd

from adniflow.report.sections import TEMPLATES, Results, study_section
from adniflow.report.views import TableView, prose
from adniflow.settings.config import STUDIES


def render(results: Results, skipped: Mapping[str, str]) -> str:
    manifest = json.loads((results.folder / "manifest.json").read_text(encoding="utf-8"))
    config = manifest["config"]
    sections = [study_section(study, results, config) for study in STUDIES]
    for section in sections:
        table = config[section["name"]]["table"]
        section["skipped"] = skipped.get(section["name"])
        section["comparable"] = not (table or manifest["simulated"])
        section["source"] = (
            "simulated data" if manifest["simulated"] else table or "ADNI's download"
        )
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["prose"] = prose
    return environment.get_template("page.html").render(
        sections=sections,
        manifest=manifest,
        simulated=manifest["simulated"],
        inputs=TableView.of(pd.DataFrame(manifest["inputs"]), "manifest.json"),
        leftovers=results.leftovers(),
        genes=results.view("across/genes.tsv"),
        overlap=results.view("across/overlap.tsv"),
        recovery=results.view("across/recovery.tsv"),
        changes=results.view("changes.tsv"),
    )
