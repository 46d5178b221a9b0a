"""Tables and figures as the page shows them."""

import base64
import io
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from markupsafe import Markup, escape
from PIL import Image

MOST_ROWS, MOST_LETTERS = 200, 160


@dataclass
class TableView:
    """The first rows of a table, as text, with the number of rows in all."""

    title: str
    link: str
    columns: list[str]
    numeric: list[bool]
    rows: list[list[str]]
    total: int

    @classmethod
    def of(cls, table: pd.DataFrame, link: str = "", title: str = "") -> "TableView":
        rows = [list(map(cell_text, row)) for row in table.head(MOST_ROWS).itertuples(index=False)]
        numeric = [dtype.kind in "iuf" for dtype in table.dtypes]
        return cls(title, link, list(table.columns), numeric, rows, len(table))


def cell_text(value: object) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.0f}" if 100 <= abs(value) < 1e9 else f"{value:.3g}"
    text = str(value).replace(";", "; ").replace(";  ", "; ")
    return text if len(text) <= MOST_LETTERS else text[:MOST_LETTERS] + "…"


def prose(text: str) -> Markup:
    """Escape text, and set what stands between backticks as code."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def embedded(picture: Path) -> str:
    """Return a PNG as a data address, with a palette that takes a third of the space."""
    buffer = io.BytesIO()
    with Image.open(picture) as image:
        image.convert("RGB").quantize(
            256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE
        ).save(buffer, "PNG")
    return "data:image/png;base64," + base64.b64encode(buffer.getvalue()).decode()
