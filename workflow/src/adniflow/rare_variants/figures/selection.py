"""The network, the simulation, and selection beside its controls."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from adniflow.plotting.style import GREY, PUBLISHED, SEQUENTIAL, VALIDATED, log_scale, panels
from adniflow.rare_variants.cohorts import title
from adniflow.rare_variants.permutation import LEVEL

_SCORES = {"validated": "unsigned scores (validated)", "published": "signed scores (published)"}
_SCENARIOS = {"first": "First neighbours", "second": "Second neighbours", "both": "Both"}
_DARKEST = 30  # -log10 p


def degrees(table: pd.DataFrame, followed: pd.DataFrame) -> Figure:
    """The degree distribution, with the genes that were found."""
    figure, axes = panels(1, table["cohort"].nunique(), height=3)
    for panel, (cohort, own) in zip(axes, table.groupby("cohort", sort=False), strict=True):
        degree = np.sort(own["degree"])
        values = np.unique(degree[degree > 0])
        at_least = pd.Series(len(degree) - np.searchsorted(degree, values), values)
        panel.plot(at_least, color=GREY, drawstyle="steps-pre", label="all genes")
        for origin, colour, size in (("published", PUBLISHED, 60), ("validated", VALIDATED, 16)):
            found = followed.query("cohort == @cohort and origin == @origin and degree > 0")
            label = f"found, {origin}"
            panel.scatter(found["degree"], at_least[found["degree"]], size, colour, label=label)
        panel.update_datalim([(1, 1), (10, 10)])
        log_scale(panel.xaxis)
        log_scale(panel.yaxis)
        panel.set(title=title(cohort), xlabel="Neighbours", ylabel="Genes with at least as many")
    axes[0].legend()
    return figure


def tiles(table: pd.DataFrame) -> Figure:
    """A square of tiles for each scenario and setting: controls' frequency against cases'."""
    settings = list(table.groupby(["varied", "alpha", "top_percent"], sort=False, dropna=False))
    frequencies = np.unique(table["case_frequency"])
    size, pitch = len(frequencies), len(frequencies) + 1
    p = np.full((len(_SCENARIOS) * pitch - 1, len(settings) * pitch - 1), np.nan)
    for column, (_, own) in enumerate(settings):
        rows = own["scenario"].map(list(_SCENARIOS).index) * pitch
        rows += size - 1 - np.searchsorted(frequencies, own["case_frequency"])
        columns = column * pitch + np.searchsorted(frequencies, own["control_frequency"])
        p[rows, columns] = own["p_bonferroni"]
    figure, (panel,) = panels(height=5.4)
    image = panel.imshow(-np.log10(p), SEQUENTIAL, vmin=0, vmax=_DARKEST, aspect="auto")
    panel.plot(*np.nonzero(p > LEVEL)[::-1], "x", color="#BBBBBB", markersize=3.5, mew=0.7)
    labels = [f"{100 * frequency:g}" for frequency in frequencies]
    for axis, squares, order in (
        (panel.xaxis, len(settings), 1),
        (panel.yaxis, len(_SCENARIOS), -1),
    ):
        places = np.add.outer(np.arange(squares) * pitch, np.arange(size)).ravel()
        axis.set_ticks(places, labels[::order] * squares, size=7)
    for column, ((varied, alpha, percent), _) in enumerate(settings):
        names = {"alpha": f"alpha = {alpha:g}", "top_percent": f"top {percent:g}% of edges"}
        name = names.get(varied, "quantile-normalised")
        panel.text(column * pitch + (size - 1) / 2, -0.8, name, ha="center")
    for row, name in enumerate(_SCENARIOS.values()):
        panel.text(p.shape[1] - 0.3, row * pitch + (size - 1) / 2, name, rotation=270, va="center")
    panel.set(xlabel="Carriers of each gene among controls (%)", ylabel="Among cases (%)")
    panel.spines[:].set_visible(False)
    label = "-log10 Bonferroni p of the hub's score (x: not significant)"
    figure.colorbar(image, label=label, extend="max", aspect=35, pad=0.02)
    return figure


def stability_paths(paths: Mapping[str, pd.DataFrame], cohort: str, cutoff: float) -> Figure:
    """Selection probability along the lasso path, with the five leading genes named."""
    figure, axes = panels(1, len(paths), height=3.2, sharey=True)
    for panel, (standing, table) in zip(axes, paths.items(), strict=True):
        own = table[table["cohort"] == cohort]
        wide = own.pivot(index="step", columns="gene", values="probability")[own["gene"].unique()]
        if wide.shape[1] > 5:
            panel.plot(wide.iloc[:, 5:15], color="#D5D5D5", lw=0.6)
        for gene in wide.columns[:5]:
            panel.plot(wide[gene], label=gene)
        panel.axhline(cutoff, color=GREY, linestyle="--", label="cutoff")
        panel.set(title=f"{title(cohort)}: {_SCORES[standing]}", ylim=(0, 1.02))
        panel.set_xlabel("Step along the lasso path")
        panel.legend(loc="upper left", bbox_to_anchor=(1, 1), handlelength=1.2, fontsize=8)
    axes[0].set_ylabel("Share of fits with the gene")
    return figure


def shuffled(runs: pd.DataFrame, selection: pd.DataFrame, gene_tests: pd.DataFrame) -> Figure:
    """The published recipe's results with the real labels, among those with shuffled ones."""
    figure, axes = panels(1, 3, height=1.5 + 0.6 * runs["cohort"].nunique(), sharey=True)
    by_cohort = selection.groupby("cohort")
    measures = {
        "Genes selected": (runs["n_selected"], by_cohort["selected"].sum()),
        "Highest selection probability": (runs["top_probability"], by_cohort["probability"].max()),
        "-log10 of the smallest regression p": (
            -np.log10(runs["smallest_p"]),
            -np.log10(gene_tests.groupby("cohort")["p"].min()),
        ),
    }
    rows, cohorts = pd.factorize(runs["cohort"])
    for panel, (label, (null, real)) in zip(axes, measures.items(), strict=True):
        panel.plot(null, rows + _spread(runs), "o", color=GREY, ms=3.5, label="shuffled labels")
        panel.plot(real[cohorts], range(len(cohorts)), "D", color=PUBLISHED, label="real labels")
        panel.update_datalim([(0, 0), (1, 0)])
        panel.set_xlabel(label)
    axes[0].xaxis.set_major_locator(MaxNLocator(integer=True))
    axes[0].set_yticks(range(len(cohorts)), map(title, cohorts))
    axes[0].set_ylim(len(cohorts) - 0.5, -0.5)
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper left", ncols=2)
    return figure


def controls(runs: pd.DataFrame, selection: pd.DataFrame, cutoff: float) -> Figure:
    """Each control's highest selection probability, and that of the main run's first gene."""
    names = runs["control"].where(
        runs["network"] == "main", runs["control"] + ": " + runs["network"]
    )
    rows, labels = pd.factorize(names)
    height = 1.6 + 0.26 * len(labels)
    figure, axes = panels(1, runs["cohort"].nunique(), height=height, sharey=True)
    places = 1 + rows + _spread(runs)
    for panel, (cohort, own) in zip(axes, runs.groupby("cohort", sort=False), strict=True):
        lead = selection.query("cohort == @cohort").iloc[0]
        y = [0, *places[own.index]]
        best, same = (
            [lead["probability"], *own[c]] for c in ("top_probability", "lead_probability")
        )
        panel.plot(best, y, "o", color=GREY, mfc="none", label="best gene of the run")
        panel.plot(same, y, ".", color=PUBLISHED, label="best gene of the main run")
        panel.axvline(cutoff, color=GREY, linestyle="--", label="cutoff")
        panel.set(title=f"{title(cohort)} ({lead['gene']})", xlim=(-0.03, 1.03))
        panel.set_xlabel("Selection probability, published recipe")
    axes[0].set_yticks(range(len(labels) + 1), ["main run", *labels])
    axes[0].set_ylim(len(labels) + 0.5, -0.5)
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper right", ncols=3)
    return figure


def _spread(runs: pd.DataFrame) -> pd.Series:
    """Offsets that keep replicates apart; the first has none."""
    return 0.6 * ((0.618 * (runs["replicate"] - 1) + 0.5) % 1 - 0.5)
