"""Plot types that several studies draw."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from adniflow.plotting.style import GREY, shorten


def ranked_bars(axes: Axes, labels: Sequence[str], series: dict[str, ArrayLike]) -> None:
    """Draw horizontal bars, first label on top, with a bar of each series per label."""
    thickness = 0.8 / len(series)
    rows = np.arange(len(labels))
    for i, (name, values) in enumerate(series.items()):
        axes.barh(rows - 0.4 + (i + 0.5) * thickness, values, thickness, label=name)
    axes.set_yticks(rows, [shorten(str(label)) for label in labels])
    axes.set_ylim(max(len(labels), 1) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)


def nothing_to_show(axes: Axes, reason: str) -> None:
    """Put a sentence where a plot would be empty."""
    axes.text(0.5, 0.5, reason, ha="center", va="center", color=GREY, transform=axes.transAxes)
    axes.set_axis_off()
