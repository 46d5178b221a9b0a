"""Figures of the signature study."""

import pandas as pd
from matplotlib.figure import Figure

from adniflow.plotting.style import PUBLISHED, panels


def accuracy_by_classifier(accuracy: pd.DataFrame) -> Figure:
    """A dot for each classifier's cross-validated MCC, and a bar for their mean."""
    groups = accuracy.groupby("features", sort=False)["mcc"]
    figure, (axes,) = panels(height=1.2 + 0.5 * len(groups))
    for row, (_, mcc) in enumerate(groups):
        axes.plot(mcc, [row] * len(mcc), "o", color=PUBLISHED, alpha=0.5)
        axes.plot(mcc.mean(), row, "|", color="black", markersize=20)
    axes.set_yticks(range(len(groups)), [name for name, _ in groups])
    axes.set(
        xlabel="Cross-validated MCC, as published (optimistic)", ylim=(len(groups) - 0.5, -0.5)
    )
    axes.set_xlim(min(0, accuracy["mcc"].min() - 0.05), 1.02)
    return figure
