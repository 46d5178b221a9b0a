"""What changed since an earlier run."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from adniflow.tables.results import read_result

_LABELS = ("baseline_diagnosis", "latest_diagnosis", "entry_group", "outcome", "stage", "group")
COLUMNS = ["part", "change", "what", "before", "after", "n"]


def compare_runs(
    old: Path, new: Path, folders: Iterable[str], studies: Iterable[str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the changes that may be shared, and the private list of the people behind them."""
    people, shared = [], []
    for folder in folders:
        name = f"private/{folder}/people.tsv"
        if (old / name).exists():
            people += [(folder, *row) for row in _people(_by_id(old / name), _by_id(new / name))]
        else:
            shared.append((folder, "people not compared", "the earlier run lacks them", "", "", 0))
    for study in studies:
        name = f"{study}/findings.tsv"
        if not (old / name).exists():
            shared.append((study, "findings not compared", "the earlier run lacks them", "", "", 0))
            continue
        before, after = _findings(old / name), _findings(new / name)
        for change, found in (("gained", after - before), ("lost", before - after)):
            shared += [
                (study, f"{standing} finding {change}", what, "", "", 1)
                for standing, what in sorted(found)
            ]
    private = pd.DataFrame(people, columns=["part", "id", *COLUMNS[1:5]])
    counts = private.groupby(COLUMNS[:5], sort=False).size()
    rows = [(*key, n) for key, n in counts.items()] + shared
    return pd.DataFrame(rows, columns=COLUMNS), private


def _by_id(path: Path) -> pd.DataFrame:
    table = read_result(path, text=["rid", *_LABELS])
    return table.set_index(table.columns[0]).filter(_LABELS).fillna("none")


def _people(before: pd.DataFrame, after: pd.DataFrame) -> Iterable[tuple[str, ...]]:
    for change, ids in (
        ("added", after.index.difference(before.index)),
        ("removed", before.index.difference(after.index)),
    ):
        yield from ((person, f"people {change}", "", "", "") for person in ids)
    both = before.index.intersection(after.index)
    for label in before.columns.intersection(after.columns):
        was, now = before.loc[both, label], after.loc[both, label]
        measured = label == "outcome" and not {*was, *now} <= {"0", "1", "none"}
        for person in both[was != now]:  # a measured value is the person's own, and is not shown
            yield (
                person,
                "people moved",
                label,
                *(("", "") if measured else (was[person], now[person])),
            )


def _findings(path: Path) -> set[tuple[str, str]]:
    table = read_result(path, text=["finding"])
    return {(row.standing, f"{row.kind}: {row.finding}") for row in table.itertuples()}
