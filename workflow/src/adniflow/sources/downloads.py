"""Fetching a public resource, whole or not at all."""

import hashlib
from pathlib import Path

import pooch

from adniflow.tables.errors import InputError


def download(address: str, path: Path) -> None:
    """Save the file, and its checksum beside it."""
    try:
        pooch.retrieve(
            address, None, path.name, path.parent, downloader=pooch.HTTPDownloader(timeout=60)
        )
        with path.open("rb") as file:
            if file.read(64).lstrip()[:1] in (b"<", b""):
                path.unlink()
                raise ValueError("it is a web page, or empty")
            file.seek(0)
            checksum = hashlib.file_digest(file, "sha256").hexdigest()
    except (OSError, ValueError) as error:
        cure = f"Get {path.name} from its publisher and save it as {path.resolve()}"
        raise InputError(address, f"the download failed ({type(error).__name__})", cure) from None
    path.with_name(f"{path.name}.sha256").write_text(f"{checksum}  {path.name}\n")
