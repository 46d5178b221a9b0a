"""The one reader of users' tables."""

import csv
import difflib
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from operator import itemgetter

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from adniflow.tables.cells import MISSING, decimal_mark, to_number
from adniflow.tables.errors import InputError, listing
from adniflow.tables.files import Location, read_text

HEAD_ROWS = 50
# A row is kept as one string: a string per cell would take ten times the memory.
_JOINT = "\x1f"


def fold(name: object) -> str:
    """Reduce a column name to what its spellings share."""
    return re.sub(r"[\s_.]+", "", str(name)).casefold()


class Table:
    """Cells as text, indexed by line number so that every complaint can name its place."""

    def __init__(
        self, name: str, columns: list[str], rows: list[str], lines: list[int], separator: str
    ) -> None:
        self.name, self.columns, self.separator = name, columns, separator
        self.lines = pd.Index(lines, dtype=int)
        self._rows = rows
        self._position = {column: i for i, column in enumerate(columns)}

    @classmethod
    def of(
        cls, name: str, columns: list[str], records: list[tuple[int, list[str]]], separator: str
    ) -> "Table":
        """Make a table from some of the records of `read_records`."""
        rows = [_JOINT.join(cells + [""] * (len(columns) - len(cells))) for _, cells in records]
        return cls(name, columns, rows, [line for line, _ in records], separator)

    def __len__(self) -> int:
        return len(self._rows)

    def find(self, *names: str) -> str | None:
        """Return the header's spelling of the first of `names` that it has."""
        for name in names:
            if name in self._position:
                return name
            alike = [column for column in self.columns if fold(column) == fold(name)]
            if len(alike) > 1:
                raise self.error(f"{listing(alike)} could each be '{name}'", "Rename all but one")
            if alike:
                return alike[0]
        return None

    def column(self, *names: str) -> str:
        """Like `find`, where the column must exist."""
        if found := self.find(*names):
            return found
        close = difflib.get_close_matches(names[0], self.columns, n=1)
        hint = f" (the nearest is '{close[0]}')" if close else ""
        cure = "Add the column, or correct its name in the config"
        raise InputError(self.name, f"no column '{names[0]}'{hint}", cure, place="header")

    def error(
        self, problem: str, cure: str, column: str | None = None, line: int | None = None
    ) -> InputError:
        """Make the error for a problem at one place in this table."""
        place = [f"line {line}"] * (line is not None) + [f"column '{column}'"] * bool(column)
        return InputError(self.name, problem, cure, place=", ".join(place))

    def forbid(self, bad: pd.Series, column: str, problem: str, cure: str) -> None:
        """Raise at the first line where `bad` is true."""
        if bad.any():
            raise self.error(problem, cure, column, bad.idxmax())

    def select(self, keep: Iterable[bool]) -> "Table":
        """Return the rows where `keep` is true."""
        chosen = np.flatnonzero(list(keep))
        rows = [self._rows[i] for i in chosen]
        return Table(self.name, self.columns, rows, list(self.lines[chosen]), self.separator)

    def text(self, *names: str) -> pd.Series:
        """Return a column as stripped text, with gaps as missing values."""
        column = self.column(*names)
        at = self._position[column]
        cells = (row.split(_JOINT, at + 1)[at].strip() for row in self._rows)
        values = [None if cell.casefold() in MISSING else cell for cell in cells]
        return pd.Series(values, index=self.lines, name=column, dtype="str")

    def number(self, *names: str) -> pd.Series:
        """Return one column as numbers."""
        return self.numbers([self.column(*names)]).iloc[:, 0]

    def numbers(self, columns: Sequence[str]) -> pd.DataFrame:
        """Return columns, spelt as in the header, as numbers."""
        values = np.empty((len(self), len(columns)))
        for i, row in enumerate(self.number_rows(columns)):
            values[i] = row
        return pd.DataFrame(values, index=self.lines, columns=list(columns), copy=False)

    def number_rows(self, columns: Sequence[str]) -> Iterator[NDArray[np.float64]]:
        """Yield the numbers row by row, for tables too wide to hold densely."""
        # The extra index makes the getter return a tuple even for one column.
        pick = itemgetter(*(self._position[column] for column in columns), 0)
        for line, row in zip(self.lines, self._rows, strict=True):
            cells = pick(row.split(_JOINT))[:-1]
            try:
                values = np.array(cells, dtype=float) if self.decimal == "." else None
            except ValueError:
                values = None
            if values is None or np.isinf(values).any():
                places = zip(cells, columns, strict=True)
                values = np.array([self._cell(cell, column, line) for cell, column in places])
            yield values

    @cached_property
    def decimal(self) -> str:
        """The decimal mark, or "?" where the numbers leave it open."""
        return decimal_mark(self._rows, _JOINT, self.separator)

    def _cell(self, cell: str, column: str, line: int) -> float:
        try:
            return to_number(cell, self.decimal)
        except ValueError as reason:
            problem, cure = reason.args
            raise self.error(problem, cure, column, line) from None


def read_table(location: Location, *, expect: Sequence[str] = ()) -> Table:
    """Read a table as people save it: any usual separator, title lines, empty rows.

    `expect` names columns by which to recognise the header. Without them it is the first row
    that is mostly filled.
    """
    separator, records = read_records(location)
    head = list(islice(records, HEAD_ROWS))
    start = _header_row([cells for _, cells in head], expect)
    header_line, header = head[start]
    rows, lines = [], []
    for part in (head[start + 1 :], records):
        for line, cells in part:
            named_beyond = any(cell.strip() for cell in header[len(cells) :])
            if named_beyond or any(cell.strip() for cell in cells[len(header) :]):
                problem = f"{len(cells)} cells, where the header has {len(header)}"
                cure = "Complete or delete the row, and quote text that holds the separator"
                raise InputError(location, problem, cure, place=f"line {line}")
            rows.append(_JOINT.join(cells + [""] * (len(header) - len(cells))))
            lines.append(line)
    if not rows:
        raise InputError(location, "it has a header but no rows", "Export the table again")
    columns = [cell.strip() or unnamed(i) for i, cell in enumerate(header)]
    if twice := [name for name, count in Counter(columns).items() if count > 1]:
        problem = f"the header repeats {listing(twice)}"
        raise InputError(location, problem, "Rename or delete one", place=f"line {header_line}")
    return Table(str(location), columns, rows, lines, separator)


def unnamed(position: int) -> str:
    """The name given to a column whose header cell is empty."""
    return f"unnamed column {position + 1}"


def read_records(
    location: Location, *, ragged: bool = False
) -> tuple[str, Iterator[tuple[int, list[str]]]]:
    """Return the separator, and the line number and cells of every row that holds something.

    Rows that are `ragged` cannot show their separator by their widths, so a tab counts first.
    """
    text = read_text(location)
    if not re.search(r'[^\s,;"]', text):
        raise InputError(location, "it is empty", "Export the table again")
    separator = "\t" if ragged and "\t" in text else find_separator(text[: 2**22])
    return separator, _records(text, separator)


def find_separator(head: str, candidates: str = "\t;,|") -> str:
    """Choose the separator that splits the most rows into equally many cells."""

    def regularity(separator: str) -> int:
        rows = csv.reader(head.splitlines()[:HEAD_ROWS], delimiter=separator)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(widths.values(), default=0)

    csv.field_size_limit(2**30)  # under a wrong separator, a whole row is one field
    return max(candidates, key=regularity)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline=None)
    del text
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    for cells in reader:
        if any(cell.strip() for cell in cells):
            yield reader.line_num, cells


def _header_row(rows: list[list[str]], expect: Sequence[str]) -> int:
    wanted = {fold(name) for name in expect}
    found = [len(wanted & set(map(fold, row))) for row in rows] if wanted else [0]
    if max(found):
        return found.index(max(found))
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    return next(i for i, count in enumerate(filled) if 2 * count > max(filled))
