"""Ordered heat maps of signatures: of individuals (private), and of averages (shareable)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from matplotlib.colors import LinearSegmentedColormap, ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from adniflow.plotting.style import DIVERGING, GREY, panels, shorten
from adniflow.signatures.contrasts import Study
from adniflow.signatures.features import Labels, Values
from adniflow.signatures.ordering import correlation_distance, shortest_order
from adniflow.signatures.tables import members_of
from adniflow.stats.design import standardise

FEWEST_AVERAGED = 5
_MOST_ROWS = 60
_COLOURS = {
    "safe": (DIVERGING, [GREY, "black"]),
    "paper": (LinearSegmentedColormap.from_list("", ["lime", "black", "red"]), ["green", "blue"]),
}


@dataclass(frozen=True)
class HeatMap:
    """Z-scores (features x columns) in their order. A column is a person or an average."""

    title: str
    names: list[str]
    z: Values
    is_case: Labels
    columns: str = "People, ordered by likeness"

    def averaged(self) -> "HeatMap":
        """Average runs of five or more neighbours of one class."""
        runs = [
            run
            for members in (np.flatnonzero(~self.is_case), np.flatnonzero(self.is_case))
            if len(members) >= FEWEST_AVERAGED
            for run in np.array_split(members, len(members) // FEWEST_AVERAGED)
        ]
        z = np.array([self.z[:, run].mean(axis=1) for run in runs]).reshape(-1, len(self.z)).T
        columns = f"Averages of {FEWEST_AVERAGED} or more like people of one class"
        return replace(self, z=z, is_case=self.is_case[[run[0] for run in runs]], columns=columns)

    def draw(self, colours: str) -> Figure:
        scale, classes = _COLOURS[colours]
        rows = min(len(self.names), _MOST_ROWS)
        figure, (bar, axes) = panels(
            2, height=1.6 + 0.19 * max(rows, 4), sharex=True, height_ratios=[1, max(rows, 4)]
        )
        cells = {"aspect": "auto", "interpolation": "none"}
        bar.imshow(self.is_case[None], cmap=ListedColormap(classes), vmin=0, vmax=1, **cells)
        bar.set_axis_off()
        bar.set_title(self.title)
        image = axes.imshow(self.z, cmap=scale, vmin=-2.5, vmax=2.5, **cells)
        names = [
            " | ".join(shorten(x, 26 if "|" in name else 42) for x in name.split("|"))
            for name in self.names
        ]
        axes.set_yticks(*((range(rows), names) if rows == len(names) else ([], [])), size=8)
        axes.set(xticks=[], xlabel=self.columns)
        figure.colorbar(image, ax=axes, label="z-score", aspect=12, pad=0.02)
        keys = [Patch(color=colour) for colour in classes]
        figure.legend(keys, ["controls", "cases"], loc="outside lower left", ncols=2)
        return figure


def heat_maps(
    study: Study, members: pd.DataFrame, families: Sequence[str]
) -> Iterator[tuple[str, HeatMap]]:
    """Yield the maps that the paper draws: the main signatures, and those of e3/e3 and of AD."""
    others = [x for x in study.contrasts if x.name.endswith(("_e3e3", "_vs_ad"))]
    wanted = [(study.main, family) for family in families] + [(x, "analytes") for x in others]
    for contrast, family in wanted:
        if len(features := members_of(members, study.names, contrast.name, family)):
            z = standardise(features.of(contrast.sample.scaled(features.sign)).T).T
            rows, columns = (shortest_order(correlation_distance(side)) for side in (z, z.T))
            names, title = list(features.names(study.names)[rows]), f"{contrast.name}: {family}"
            drawn = HeatMap(title, names, z[np.ix_(rows, columns)], contrast.is_case[columns])
            kind = family if contrast is study.main else contrast.name.rsplit("_", 1)[1]
            yield f"heat_map_{kind}", drawn
