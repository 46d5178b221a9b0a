"""Brain expression: the Mayo and Mount Sinai releases, or a user's own pair of tables.

Samples are people, so no message names a column of the expression table.
"""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from adniflow.sources.checks import SMALLEST_GROUP, complete_covariates
from adniflow.sources.own_table import read_covariates, read_ids
from adniflow.tables.errors import InputError, listing
from adniflow.tables.read import HEAD_ROWS, Table, read_records, read_table, unnamed
from adniflow.tables.tidy import Cohort, Record

Settings = Mapping[str, Any]
DEFAULTS: dict[str, dict[str, Any]] = {
    "mayo": {
        "id": ["ID", "SampleID"], "group": "Diagnosis", "groups": ["Control", "AD"],
        "covariates": ["RIN", "Sex", "AgeAtDeath"],
        "markers": ["ENO2", "GFAP", "CD68", "OLIG2", "CD34"],
    },
    "msbb": {
        "id": ["sampleIdentifier"], "group": "NP.1",
        "groups": ["normal", "possible AD", "probable AD", "definite AD"],
    },
    "table": {"id": ["id"], "group": "group"},
}  # fmt: skip
_NEUROPATHOLOGY = {"1": "normal", "2": "definite AD", "3": "probable AD", "4": "possible AD"}
_LARGEST_LOG = 50  # a larger value cannot be a logarithm of expression


def read_brain(given: Settings, resolve: Callable[[Iterable[str]], list[str]]) -> Cohort:
    """Return people in ordered groups, their covariates, and log2 expression by gene symbol."""
    layout = given.get("layout", "table")
    settings: Settings = {
        "covariates": [],
        "markers": [],
        "scale": "auto",
        **DEFAULTS[layout],
        **given,
    }
    names = [given["id"]] if "id" in given else settings["id"]
    table = read_table(settings["samples"], expect=names)
    if layout == "msbb":
        people, covariates = _mount_sinai(table, names, settings)
    else:
        ids = pd.Index(read_ids(table, table.column(*names)))
        people = table.text(settings["group"]).to_frame("group").set_axis(ids)
        covariates = _covariates(table, settings["covariates"]).set_axis(ids)
    path, groups = settings["expression"], [str(group) for group in settings["groups"]]
    spelt = people["group"].str.casefold().map({group.casefold(): group for group in groups})
    people["group"] = pd.Categorical(spelt, groups)
    values = _read_expression(path, people.index, settings["scale"], resolve)
    people = people.loc[values.index].dropna(subset="group").sort_index()
    if "person" in people:  # someone who was sequenced twice counts once
        people = people.drop_duplicates("person")
    markers = resolve(settings["markers"])
    if absent := [marker for marker in markers if marker not in values]:
        cure = "Set `gene_ids` if its rows are Ensembl ids, or change `markers`"
        raise InputError(path, f"the marker {listing(absent)} is not expressed in it", cure)
    covariates = pd.concat([covariates, values[markers]], axis="columns").loc[people.index]
    brains = Cohort(people, covariates, values.loc[people.index].drop(columns=markers))
    _check_groups(brains, table.name)
    brains = complete_covariates(brains, table.name, Record())
    _check_groups(brains, table.name)
    return brains


def _check_groups(brains: Cohort, source: str) -> None:
    sizes = brains.people["group"].value_counts(sort=False)
    for group in sizes.index[sizes < SMALLEST_GROUP]:
        problem = f"group '{group}' has {sizes[group]} samples with expression and covariates"
        raise InputError(source, problem, f"Each of `groups` needs {SMALLEST_GROUP}")


def _mount_sinai(
    table: Table, names: list[str], settings: Settings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Join the samples, which are listed once per file type, to their donors."""
    if table.find("Action"):
        excluded = table.text(*names)[table.text("Action").str.casefold() == "exclude"]
        table = table.select(~table.text(*names).isin(excluded))
    table = table.select(table.text(*names).notna() & ~table.text(*names).duplicated())
    ids, person = pd.Index(table.text(*names)), table.text("individualIdentifier")
    if table.find("individualIdentifier.inferred"):  # a mix-up that the release has put right
        person = table.text("individualIdentifier.inferred").fillna(person)
    clinical = read_table(settings["clinical"], expect=["individualIdentifier"])
    donors = pd.Index(read_ids(clinical, "individualIdentifier"))

    def by_sample(frame: pd.DataFrame) -> pd.DataFrame:
        return frame.set_axis(donors).reindex(person).set_axis(ids)

    group = clinical.text(settings["group"])
    group = group.replace(_NEUROPATHOLOGY) if settings["group"] == "NP.1" else group
    technical = [name for name in settings["covariates"] if table.find(name)]
    personal = [name for name in settings["covariates"] if name not in technical]
    parts = _covariates(table, technical).set_axis(ids), by_sample(_covariates(clinical, personal))
    people = by_sample(group.to_frame("group")).assign(person=person.to_numpy())
    return people, pd.concat(parts, axis="columns")


def _covariates(table: Table, names: list[str]) -> pd.DataFrame:
    """Read covariates. An age that is capped, as "90+" or "90_or_above", counts as the cap."""
    columns = {
        name: table.text(name).str.replace(r"^>=?(?=\d)|(?<=\d)(\+|_or_above)$", "", regex=True)
        for name in names
    }
    cells = pd.DataFrame(columns, table.lines).fillna("")
    records = list(zip(table.lines, cells.to_numpy().tolist(), strict=True))
    return read_covariates(Table.of(table.name, names, records, table.separator), names)


def _read_expression(
    path: str, samples: pd.Index, scale: str, resolve: Callable[[Iterable[str]], list[str]]
) -> pd.DataFrame:
    """Read genes in rows and samples in columns. Of a gene's rows, the highest is kept."""
    separator, records = read_records(path)
    head, known = list(islice(records, HEAD_ROWS)), {name.casefold(): name for name in samples}
    matches = [sum(cell.strip().casefold() in known for cell in cells) for _, cells in head]
    if not max(matches):
        problem = "its header has none of the samples' ids"
        raise InputError(path, problem, "Give genes in rows, and spell the ids alike in both files")
    start = matches.index(max(matches))
    header, body = (
        [cell.strip().casefold() for cell in head[start][1]],
        [*head[start + 1 :], *records],
    )
    if not body:
        raise InputError(path, "it has a header but no rows", "Export the table again")
    header = [""] * (len(body[0][1]) == len(header) + 1) + header  # R leaves the first cell out
    for line, cells in body:
        if len(cells) != len(header):
            problem = f"{len(cells)} cells, where the header has {len(header)}"
            raise InputError(path, problem, "Complete or delete the row", place=f"line {line}")
    places = [at for at, cell in enumerate(header) if cell in known]
    ids = pd.Index([known[header[at]] for at in places])
    if ids.has_duplicates:
        raise InputError(path, "the header repeats a sample", "Delete one of its columns")
    table = Table.of(path, [unnamed(at) for at in range(len(header))], body, separator)
    others = [at for at, cell in enumerate(header) if cell not in known]
    named = [at for at in others if header[at] in ("gene", "symbol")] or others
    if not named:
        raise InputError(path, "no column names the genes", "Add one, called 'gene'")
    genes = table.text(unnamed(named[0]))
    values = table.numbers([unnamed(at) for at in places])
    if scale == "counts" or (scale == "auto" and values.max(axis=None) > _LARGEST_LOG):
        negative = (values < 0).any(axis="columns")
        if negative.any():
            raise table.error("a count is negative", "Set `scale: log`", line=negative.idxmax())
        per_million = 1e6 * (values + 0.5) / (values.sum() + 1)
        values = np.log2(per_million[(values > 0).mean(axis="columns") >= 0.5])
    values = values.loc[
        values.mean(axis="columns").sort_values(ascending=False, kind="stable").index
    ]
    values = values[genes[values.index].notna()]
    values.index = pd.Index(resolve(genes[values.index]))
    values = values[~values.index.duplicated()].sort_index().set_axis(ids, axis="columns").T
    return values.loc[:, values.max() > values.min()]
