"""Opening a user's file, whether plain, gzipped, inside zips or a workbook."""

import csv
import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO, Any, cast

from bs4.dammit import UnicodeDammit

from adniflow.tables.errors import InputError

INSIDE = "::"  # "a.zip::b.csv" is a member of a zip; "a.xlsx::Sheet" is a sheet
MAX_BYTES = 2**30
MAX_WORKBOOK_BYTES = 2**28
MAX_ZIP_DEPTH = 3

Location = str | Path


@contextmanager
def open_bytes(location: Location, *, convert: bool = True) -> Iterator[IO[bytes]]:
    """Stream the unpacked bytes. With `convert`, a workbook's sheet comes as CSV."""
    name, *inner = str(location).split(INSIDE)
    try:
        with ExitStack() as stack:
            stream: IO[bytes] = stack.enter_context(Path(name).open("rb"))
            while inner and name.lower().endswith(".zip"):
                name = inner.pop(0)
                stream = stack.enter_context(stack.enter_context(_zip(stream, location)).open(name))
            if convert and name.lower().endswith(".xlsx"):
                stream = _sheet_as_csv(stream, inner[0] if inner else None, location)
            elif name.lower().endswith((".gz", ".bgz")):
                stream = cast(IO[bytes], stack.enter_context(gzip.open(stream)))
            yield stream
    except (FileNotFoundError, IsADirectoryError, KeyError):
        raise InputError(location, "no such file", "Correct its path in the config") from None
    except PermissionError:
        raise InputError(location, "it may not be read", "Change its permissions") from None
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError):
        raise InputError(location, "it is damaged or cut short", "Download it again") from None


def read_text(location: Location) -> str:
    """Return the whole text of a file of at most `MAX_BYTES` once unpacked."""
    with open_bytes(location) as stream:
        on_disk = Path(str(location).split(INSIDE)[0]).stat().st_size
        known_too_large = on_disk > MAX_BYTES and INSIDE not in str(location)
        raw = b"" if known_too_large else stream.read(MAX_BYTES + 1)
    if known_too_large or len(raw) > MAX_BYTES:
        raise _too_large(location, MAX_BYTES)
    text = decode(raw).unicode_markup or ""
    if "\0" in text[:4096]:
        raise InputError(location, "it is not a text table", "Save it as CSV, TSV or .xlsx")
    return text


def decode(raw: bytes) -> UnicodeDammit:
    """Decode UTF-8, UTF-16 or Windows text."""
    return UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"])


def zip_members(location: Location) -> Iterator[str]:
    """Yield the location of every file in a zip, and in the zips inside it."""
    if str(location).count(INSIDE) >= MAX_ZIP_DEPTH:
        raise InputError(location, f"zips are nested over {MAX_ZIP_DEPTH} deep", "Unzip it")
    with open_bytes(location) as stream, _zip(stream, location) as archive:
        names = [member.filename for member in archive.infolist() if not member.is_dir()]
    for name in names:
        if "__MACOSX" not in name:
            member = f"{location}{INSIDE}{name}"
            yield from zip_members(member) if name.lower().endswith(".zip") else [member]


def sheet_names(location: Location) -> list[str]:
    """Return the names of a workbook's sheets."""
    with open_bytes(location, convert=False) as stream:
        return list(_workbook(stream, location).sheetnames)


def _zip(stream: IO[bytes], location: Location) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(stream)
    for member in archive.infolist():
        if member.file_size > MAX_BYTES:
            raise _too_large(f"{location}{INSIDE}{member.filename}", MAX_BYTES)
    return archive


def _too_large(location: Location, limit: int) -> InputError:
    problem = f"it unpacks to more than the limit of {limit // 2**20} MB"
    return InputError(location, problem, "Keep only the rows and columns to be analysed, as CSV")


def _workbook(stream: IO[bytes], location: Location) -> Any:
    import openpyxl  # slow to import, and seldom needed

    if sum(member.file_size for member in zipfile.ZipFile(stream).infolist()) > MAX_WORKBOOK_BYTES:
        raise _too_large(location, MAX_WORKBOOK_BYTES)
    return openpyxl.load_workbook(stream, read_only=True, data_only=True)


def _sheet_as_csv(stream: IO[bytes], sheet: str | None, location: Location) -> IO[bytes]:
    book = _workbook(stream, location)
    rows = list((book[sheet] if sheet else book.worksheets[0]).values)
    width = max(map(len, rows), default=0)
    text = io.StringIO()
    csv.writer(text).writerows(
        [cell.date() if isinstance(cell, datetime) else cell for cell in row]
        + [None] * (width - len(row))
        for row in rows
    )
    return io.BytesIO(text.getvalue().encode())
