"""Figures that compare humans with mice."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from adniflow.enrichment.figures import intervals, label_intervals, scatter_p
from adniflow.plotting.style import GREY, PALETTE, panels, shorten


def species_figures(sets: pd.DataFrame, proteins: pd.DataFrame) -> Iterator[tuple[str, Figure]]:
    figure, axes = panels(1, 2, height=4)
    for panel, p, title in zip(
        axes, ("p", "p_fwer"), ("Published: unadjusted", "Validated: family-wise"), strict=True
    ):
        scatter_p(panel, sets[f"{p}_human"], sets[f"{p}_mouse"], "humans", "mice")
        panel.set_title(title)
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper right", ncols=4)
    yield "species_sets", figure
    yield "species_statistics", statistics(proteins)
    yield "species_effects", effects(proteins)


def statistics(proteins: pd.DataFrame, labelled: int = 10) -> Figure:
    """Human against mouse likelihood ratios, naming the proteins farthest from equality."""
    figure, (axes,) = panels(height=4.8)
    x, y, flagged = (
        proteins[name] for name in ("statistic_human", "statistic_mouse", "separated_mouse")
    )
    axes.scatter(x[~flagged], y[~flagged], 18, PALETTE[0], label="Protein")
    if flagged.any():
        label = "Separates the mice perfectly: its ratio is at a ceiling"
        axes.scatter(x[flagged], y[flagged], 26, PALETTE[1], marker="^", label=label)
    axes.axline((0, 0), slope=1, color=GREY, linewidth=0.7, label="Equal ratios")
    axes.set(xlabel="Likelihood ratio (Λ) in humans", ylabel="Likelihood ratio (Λ) in mice")
    axes.margins(0.1)
    figure.legend(loc="outside upper right", ncols=3)
    far = (x - y).abs().nlargest(labelled).index
    _name_points(axes, np.column_stack([x, y]), proteins.loc[far, "protein"])
    return figure


def _name_points(axes: Axes, points: np.ndarray, names: pd.Series) -> None:
    """Put each name at the nearest spot that covers no other name, and the fewest points."""
    axes.autoscale_view()
    places = axes.transLimits.transform(points)  # as shares of the axes
    half = np.array([0.0065 * min(names.str.len().max(), 14) + 0.006, 0.024])
    steps = np.mgrid[-3:4, -8:9].reshape(2, -1).T * half * 1.15
    taken = np.empty((0, 2))
    for row, name in names.items():
        spots = places[row] + steps
        on_names = (np.abs(spots[:, None] - taken) < 2 * half).all(axis=2).sum(axis=1)
        on_points = (np.abs(spots[:, None] - places) < half).all(axis=2).sum(axis=1)
        outside = (np.abs(spots - 0.5) > 0.5 - half).any(axis=1)
        cost = 100 * (on_names + outside) + 0.2 * on_points + np.hypot(*(steps * (1, 0.5)).T)
        taken = np.vstack([taken, spots[cost.argmin()]])
        line = {"arrowstyle": "-", "color": GREY, "lw": 0.5, "shrinkA": 0}
        style: dict[str, Any] = {
            "ha": "center",
            "va": "center",
            "size": 8.5,
            "textcoords": "axes fraction",
        }
        axes.annotate(shorten(name, 14), points[row], taken[-1], arrowprops=line, **style)


def effects(proteins: pd.DataFrame, most: int = 10) -> Figure:
    """Signed effects in both species, of the proteins that lead in either."""
    leading = [proteins[f"t_{name}"].abs().nlargest(most).index for name in ("human", "mouse")]
    top = proteins.loc[leading[0].union(leading[1])].sort_values("effect_human", ascending=False)
    figure, (axes,) = panels(height=1.4 + 0.24 * len(top))
    for species, label, offset in (("human", "Humans", -0.17), ("mouse", "Mice", 0.17)):
        effect, low, high = (top[f"{name}_{species}"] for name in ("effect", "low", "high"))
        intervals(axes, effect, low, high, offset, label)
    label_intervals(axes, [shorten(name) for name in top["protein"]])
    figure.legend(loc="outside upper right", ncols=2)
    return figure
