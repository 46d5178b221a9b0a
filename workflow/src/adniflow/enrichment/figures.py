"""Figures of the sets and proteins of the cohort."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from adniflow.enrichment.proteins import MAIN
from adniflow.enrichment.sets import ALPHA
from adniflow.plotting.charts import ranked_bars
from adniflow.plotting.style import GREY, PALETTE, PUBLISHED, VALIDATED, panels, shorten

PAPERS_NULL_SET = "GO_LOCOMOTION"


def cohort_figures(
    published: pd.DataFrame, validated: pd.DataFrame, proteins: pd.DataFrame
) -> Iterator[tuple[str, Figure]]:
    both = published.merge(validated, on=["test", "set"], suffixes=("", "_validated"))
    for index, (test, rows) in enumerate(both.groupby("test", sort=False)):
        # The report has an item for sex, one for age, and one for all other covariates.
        name = re.sub(r"\W", "_", str(test).casefold(), flags=re.ASCII)
        name = name if name in (MAIN, "sex", "age") else f"other_{index}_{name}"
        yield f"top_sets_{name}", top_sets(rows)
    yield "chi_square", p_against_p(both, ("p_chisq", "chi-square"), ("p", "permutation"))
    yield "schemes", p_against_p(both, ("p", "published"), ("p_validated", "validated"))
    main = proteins[proteins["test"] == MAIN].set_index("protein")
    yield "protein_bars", protein_bars(published[published["test"] == MAIN], main["statistic"])
    yield "effects", effects(main)


def top_sets(rows: pd.DataFrame, most: int = 8) -> Figure:
    """Bars of one test's best sets: the paper's p beside the family-wise one."""
    figure, (axes,) = panels(height=3.3)
    rows = rows.sort_values(["p", "p_fwer", "p_chisq"]).head(most)
    series = {
        "Validated: family-wise p": -np.log10(rows["p_fwer"]),
        "Published: unadjusted p": -np.log10(rows["p"]),
    }
    ranked_bars(axes, rows["set"].tolist(), series)
    axes.axvline(-np.log10(ALPHA), color=GREY, linestyle="--", label="p = 0.05")
    axes.set(title=_title(rows["test"].iloc[0]), xlabel="Evidence (-log10 p)")
    figure.legend(loc="outside upper right", ncols=3)
    return figure


def p_against_p(table: pd.DataFrame, x: tuple[str, str], y: tuple[str, str]) -> Figure:
    """A panel per test of two p-values, each given as (column, name)."""
    tests = table.groupby("test", sort=False)
    columns = min(len(tests), 2 if len(tests) == 4 else 3)
    rows = -(-len(tests) // columns)
    figure, axes = panels(rows, columns, height=0.8 + 2.7 * rows)
    for panel, (test, sets) in zip(axes, tests, strict=False):
        scatter_p(panel, sets[x[0]], sets[y[0]], x[1], y[1])
        panel.set_title(_title(str(test)))
    for panel in axes[len(tests) :]:
        panel.set_axis_off()
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper right", ncols=4)
    return figure


def scatter_p(axes: Axes, x: pd.Series, y: pd.Series, x_name: str, y_name: str) -> None:
    """Plot two p-values per set, coloured by which of them is 0.05 or less."""
    kinds = (x <= ALPHA) + 2 * (y <= ALPHA)
    names = ("Neither rejects", f"Only {x_name}", f"Only {y_name}", "Both reject")
    x, y = (-np.log10(p.clip(lower=1e-300)) for p in (x, y))
    for kind, colour in enumerate((GREY, PUBLISHED, PALETTE[2], VALIDATED)):
        rows = kinds == kind
        style = {"alpha": 0.7, "linewidths": 0, "rasterized": True}
        axes.scatter(x[rows], y[rows], 14, colour, label=names[kind], **style)  # type: ignore[arg-type]
    axes.axline((0, 0), slope=1, color=GREY, linewidth=0.7)
    axes.set(xlabel=f"-log10 p, {x_name}", ylabel=f"-log10 p, {y_name}")


def protein_bars(sets: pd.DataFrame, statistics: pd.Series, most: int = 10) -> Figure:
    """The members of the eight best sets, and of one without evidence."""
    sets = sets.sort_values(["p", "p_chisq"])
    rest = sets.iloc[8:]
    named = rest[(rest["set"] == PAPERS_NULL_SET) & (rest["p"] > ALPHA)]
    shown = pd.concat([sets.head(8), named if len(named) else rest.tail(1)])
    rows = -(-len(shown) // 3)
    figure, axes = panels(rows, 3, height=0.4 + 2.3 * rows, sharex=True)
    for panel, row in zip(axes, shown.itertuples(), strict=False):
        top = statistics[row.members.split(";")].nlargest(most)
        ranked_bars(panel, [shorten(name, 12) for name in top.index], {"": top})
        panel.set_title(f"{shorten(row.set, 30)}\n{row.size} members, p = {row.p:.2g}", size=8)
        panel.tick_params(labelsize=8, labelbottom=True)
    for panel in axes[len(shown) :]:
        panel.set_axis_off()
    for panel in axes[: len(shown)][-3:]:
        panel.set_xlabel("Likelihood ratio (Λ)")
    return figure


def effects(proteins: pd.DataFrame, most: int = 20) -> Figure:
    """Signed effects of the proteins with the largest statistics."""
    top = proteins.nlargest(most, "firth_statistic")
    figure, (axes,) = panels(height=1.2 + 0.2 * len(top))
    intervals(axes, top["effect"], top["low"], top["high"])
    names = [shorten(name) + " (separated)" * flag for name, flag in top["separated"].items()]
    label_intervals(axes, names)
    return figure


def intervals(
    axes: Axes,
    effect: pd.Series,
    low: pd.Series,
    high: pd.Series,
    offset: float = 0.0,
    label: str | None = None,
) -> None:
    rows = np.arange(len(effect)) + offset
    axes.errorbar(effect, rows, xerr=[effect - low, high - effect], fmt="o", ms=4, label=label)


def label_intervals(axes: Axes, names: list[str]) -> None:
    axes.axvline(0, color=GREY, linewidth=0.7)
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.set_xlabel("Case minus control (SDs of the protein), with 95% interval")


def _title(test: str) -> str:
    return "Main effect" if test == MAIN else f"Interaction with {shorten(test, 20)}"
