"""Finding the tables and VCFs in a folder of ADNI or ADSP downloads."""

import hashlib
import os
import re
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

from adniflow.settings.catalogue import KINDS, Kind
from adniflow.tables.errors import InputError
from adniflow.tables.files import INSIDE, decode, open_bytes, zip_members

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_DOWNLOADED = re.compile(rf"(\d{{1,2}})({'|'.join(MONTHS)})(\d{{4}})")
_RELEASED = re.compile(r"_(\d{4})[.-](\d\d)[.-](\d\d)")
_ENDING = r"(_\d{1,2}[a-z]{3}\d{4}|[_.-]v?\d+)*( ?\((?P<copy>\d+)\))?\.(csv|tsv|txt|xlsx)(\.gz)?"
VCF_ENDING = re.compile(r"\.(vcf(\.b?gz)?|bcf)$", re.IGNORECASE)


@dataclass(frozen=True)
class Choice:
    """The file to read for one kind of table, and why each of its rivals is not."""

    location: str | None
    ignored: dict[str, str]


class Export:
    """A folder, or a zip, as it was downloaded. Nothing in it is changed."""

    def __init__(self, folder: str) -> None:
        self.folder, self.locations = folder, list[str]()
        if not Path(folder).exists():
            cure = f"Correct `export`; a relative path starts at {Path.cwd()}"
            raise InputError(folder, "no such folder", cure)
        for file in _files(folder):
            self.locations += zip_members(file) if file.lower().endswith(".zip") else [file]
        self._choices: dict[str, Choice] = {}

    def find(self, kind: str) -> str | None:
        """Return the location of the newest table of a kind."""
        return self.choose(kind).location

    def choose(self, kind: str) -> Choice:
        if kind not in self._choices:
            self._choices[kind] = self._choose(KINDS[kind])
        return self._choices[kind]

    def vcfs(self) -> list[str]:
        """Return the genotype files; of a packed and an unpacked copy, the packed one."""
        found = [
            name for name in self._on_disk() if VCF_ENDING.search(name) and "multianno" not in name
        ]
        by_stem = {VCF_ENDING.sub("", Path(name).name): name for name in sorted(found, key=_packed)}
        return sorted(by_stem.values())

    def annotations(self) -> list[str]:
        """Return ANNOVAR's output; where it wrote both, the table and not the VCF."""
        pattern = re.compile(r"(.*_multianno)\.(txt|csv|vcf)(\.gz)?")
        names = sorted(self._on_disk(), key=lambda name: ".vcf" not in name[-7:])
        return sorted({m[1]: name for name in names if (m := pattern.fullmatch(name))}.values())

    def _on_disk(self) -> list[str]:
        return [location for location in self.locations if INSIDE not in location]

    def _choose(self, kind: Kind) -> Choice:
        pattern = re.compile(rf"(?!rmt_)(.*_)?({kind.name}){_ENDING}")
        ranked = sorted(
            ((vintage(location) or date.min, int(match["copy"] or 0)), location)
            for location in self.locations
            if (match := pattern.fullmatch(_base_name(location)))
        )
        chosen, newest, ignored = None, None, {}
        for rank, location in reversed(ranked):
            if chosen and rank != newest:
                ignored[location] = "an older download"
            elif not _has_header(location, kind):
                ignored[location] = f"its header lacks one of {', '.join(kind.columns)}"
            elif chosen is None:
                chosen, newest = location, rank
            elif _digest(location) == _digest(chosen):
                ignored[location] = "a copy"
            else:
                problem = f"it differs from {chosen}, and their names do not tell which is newer"
                raise InputError(location, problem, "Move the older one out of the folder")
        return Choice(chosen, ignored)


@cache
def export_at(folder: str) -> Export:
    return Export(folder)


def vintage(location: str) -> date | None:
    """Return the last date in a file's name, or else in the name of the zip that holds it."""
    for part in reversed(location.split(INSIDE)):
        name = _base_name(part)
        dates = [(y, MONTHS.index(m) + 1, d) for d, m, y in _DOWNLOADED.findall(name)]
        for year, month, day in reversed(_RELEASED.findall(name) + dates):
            try:
                return date(int(year), int(month), int(day))
            except ValueError:
                continue
    return None


def _files(folder: str) -> list[str]:
    if Path(folder).is_file():
        return [folder]
    found: list[str] = []
    for parent, folders, names in os.walk(folder, followlinks=True):
        if {"private", "logs"} <= set(folders):  # an earlier run's results
            folders.clear()
            continue
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        found += [str(Path(parent, name)) for name in names if not name.startswith((".", "~$"))]
    return sorted(found)


def _base_name(location: str) -> str:
    return Path(location.split(INSIDE)[-1]).name.casefold()


def _packed(name: str) -> bool:
    return not name.lower().endswith(".vcf")


def _has_header(location: str, kind: Kind) -> bool:
    if not kind.columns:
        return True
    with open_bytes(location) as stream:
        head = stream.read(2**17)
    if not head.strip():
        raise InputError(location, "it is empty", "Download it again")
    text = re.sub(r"[_. ]", "", (decode(head).unicode_markup or "").upper())
    return all(re.search(rf"\b({column.upper()})\b", text) for column in kind.columns)


def _digest(location: str) -> bytes:
    with open_bytes(location) as stream:
        return hashlib.sha256(stream.read()).digest()
