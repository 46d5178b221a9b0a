"""The look of every figure, and how figures are saved."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import matplotlib as mpl
from cycler import cycler
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter

# The Okabe-Ito colours, which stay distinct under the common kinds of colour blindness.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#F0E442")
VALIDATED, PUBLISHED = PALETTE[:2]
GREY = "#8A8A8A"
SEQUENTIAL, DIVERGING = "viridis", "RdBu_r"
WIDTH = 9.0  # inches: the report's column

mpl.rcParams.update(
    {
        "axes.prop_cycle": cycler(color=PALETTE),
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlelocation": "left",
        "axes.titlesize": 10.5,
        "font.size": 9.5,
        "legend.frameon": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "adniflow",
        "text.parse_math": False,  # a "$" in a user's name is not a formula
    }
)


def panels(rows: int = 1, columns: int = 1, *, height: float = 3.6, **options: Any) -> Any:
    """Return a figure of the standard width, and a flat list of its axes."""
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    return figure, list(figure.subplots(rows, columns, squeeze=False, **options).flat)


def log_scale(axis: Axis) -> None:
    """Make an axis logarithmic, with plain numbers as ticks."""
    axis.axes.set(**{f"{axis.axis_name}scale": "log"})  # type: ignore[attr-defined]
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axis.set_minor_formatter(NullFormatter())


def shorten(label: str, most: int = 42) -> str:
    return label if len(label) <= most else label[: most - 1] + "…"


def save_figures(
    figures: Iterable[tuple[str, Figure]], folder: str | Path, *, simulated: bool
) -> None:
    """Write each (name, figure) as PNG and SVG, marked if the data were simulated."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, figure in figures:
        if simulated:
            figure.supxlabel("Simulated data", x=0.995, ha="right", color=GREY, size=8.5)
        figure.savefig(Path(folder, f"{name}.png"), dpi=110)
        figure.set_layout_engine("none")  # the layout is done; redoing it doubles the time
        figure.savefig(Path(folder, f"{name}.svg"), dpi=110, metadata={"Date": None})
