"""The follow-up analyses of the lead genes."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import LogLocator

from adniflow.plotting.charts import nothing_to_show, ranked_bars
from adniflow.plotting.networks import draw_network, network_layout
from adniflow.plotting.style import (
    DIVERGING,
    GREY,
    PALETTE,
    PUBLISHED,
    VALIDATED,
    log_scale,
    panels,
    shorten,
)
from adniflow.rare_variants.cohorts import title
from adniflow.rare_variants.permutation import LEVEL

_ORIGINS = {"named": PALETTE[2], "published": PUBLISHED, "validated": VALIDATED}
_SETS, _GENES, _FOREST = 6, 30, 16


def ego_network(edges: pd.DataFrame, followed: pd.DataFrame) -> Figure:
    """The neighbourhood of one lead gene."""
    cohort, lead, size = edges[["cohort", "lead", "neighbourhood"]].iloc[0]
    pairs = list(edges[["gene_a", "gene_b"]].itertuples(False, None))
    colours = {
        gene: colour
        for origin, colour in _ORIGINS.items()
        for gene in followed.query("origin == @origin")["gene"]
    }
    figure, (panel,) = panels(height=5)
    layout = network_layout(pairs, inches=(8.7, 4.2))
    draw_network(panel, layout, pairs, widths=0.5, node_colours=colours, bold=[lead])
    panel.set_title(f"{title(cohort)}: {len(layout.places)} of the {size} genes around {lead}")
    keys = [
        Patch(color=colour, label=f"{origin}, any cohort") for origin, colour in _ORIGINS.items()
    ]
    figure.legend(handles=keys, loc="outside upper right", ncols=3, fontsize=8)
    return figure


def proximity(table: pd.DataFrame) -> Figure:
    figure, (panel,) = panels(height=1.4 + 0.5 * len(table))
    series = {
        "observed": table["near"],
        "random genes": table["expected"],
        "random genes of like degree": table["expected_matched"],
    }
    ranked_bars(panel, list(table["lead"]), series)
    labels = [
        f"{title(row.cohort)}, {row.origin} ({row.genes}), near {row.lead}\n"
        f"p = {row.p:.2g}; degree-matched p = {row.p_matched:.2g}"
        for row in table.itertuples()
    ]
    panel.set_yticks(range(len(table)), labels, size=8)
    panel.set_xlabel("Genes of the list in the lead gene's neighbourhood")
    figure.legend(loc="outside upper right", ncols=3)
    return figure


def conversion(models: pd.DataFrame, curves: pd.DataFrame) -> Figure:
    """Survival by carrier status of the first lead gene, and a forest plot of its models."""
    cohort, gene = models[["cohort", "gene"]].iloc[0]
    figure, (left, right) = panels(1, 2, height=4.2)
    own = curves.query("cohort == @cohort and gene == @gene")
    for (group, n), curve in own.groupby(["group", "n"], sort=False):
        months, free = [0, *curve["months"]], [100, *(100 * curve["survival"])]
        colour = PALETTE[2] if group == "carriers" else GREY
        left.step(months, free, where="post", color=colour, label=f"{group} (n = {n:.0f})")
    left.set(xlabel="Months from baseline", ylabel="Free of dementia (%)", ylim=(0, 102))
    left.set_title(f"{title(cohort)}: {gene}")
    if len(own):
        hidden = {"carriers", "non-carriers"} - set(own["group"])
        left.legend(loc="lower left", title=f"Too few {hidden.pop()} for a curve" if hidden else "")
    else:
        nothing_to_show(left, "Too few people for a curve")
    _forest(right, models.query("cohort == @cohort and gene == @gene"))
    return figure


def gene_sets(table: pd.DataFrame, leads: int) -> Figure:
    """The most over-represented sets around each cohort's first few lead genes."""
    drawn = table[["cohort", "lead"]].drop_duplicates().groupby("cohort").head(leads)
    figure, axes = panels(len(drawn), height=0.4 + 2 * len(drawn))
    for panel, (cohort, lead) in zip(axes, drawn.itertuples(index=False), strict=True):
        top = table[(table["cohort"] == cohort) & (table["lead"] == lead)].head(_SETS)
        ranked_bars(panel, list(top["set"]), {"q": -np.log10(top["q"])})
        notes = [
            f"{r.overlap} of {r.size}; matched p = {r.p_matched:.2g}" for r in top.itertuples()
        ]
        panel.bar_label(panel.containers[0], notes, padding=3, size=8, zorder=3)
        for bar, q in zip(panel.containers[0], top["q"], strict=True):
            bar.set_color(PALETTE[2] if q <= LEVEL else "#C4C4C4")
        panel.set(title=f"{title(cohort)}: around {lead}")
        panel.set_xlabel(f"-log10 q (green: q of {LEVEL} or less)")
        panel.set_xlim(0, 1.5 * max(panel.get_xlim()[1], 1.5))
    return figure


def brain(table: pd.DataFrame) -> Figure:
    """The change in expression of the followed genes with the smallest q."""
    table = table.assign(row=table["dataset"].astype(str) + ": " + table["contrast"])
    genes = table.groupby("gene")["q"].min().nsmallest(_GENES).index
    cells = table.groupby(["row", "gene"]).agg({"log2_change": "first", "q": "min"}).unstack()
    change, q = (cells.loc[table["row"].unique(), name][genes] for name in ("log2_change", "q"))
    figure, (panel,) = panels(height=1.9 + 0.3 * len(change))
    limit = change.abs().max(axis=None)
    image = panel.imshow(change, DIVERGING, vmin=-limit, vmax=limit, aspect="auto")
    panel.plot(*np.nonzero(q.to_numpy() <= LEVEL)[::-1], "o", color="white", mec="black", ms=4)
    panel.set_xticks(range(len(genes)), [shorten(gene, 16) for gene in genes], rotation=90, size=8)
    panel.set_yticks(range(len(change)), map(shorten, change.index), size=8)
    panel.set_title(f"A dot marks q of {LEVEL} or less")
    figure.colorbar(image, label="log2 change")
    return figure


def _forest(panel: Axes, models: pd.DataFrame) -> None:
    own = models["term"].isin(["carrier", "score"])
    others = models[
        ~own & (models["model"] == "score + covariates") & (models["scores"] == "signed")
    ]
    rows, labels = pd.concat([models[own], others]).head(_FOREST), []
    for at, row in enumerate(rows.itertuples()):
        name = {"carrier": row.model, "score": f"{row.scores} score, per SD"}.get(
            row.term, row.term
        )
        name += ", no controls" * row.model.endswith("no controls")
        labels.append(f"{name} ({'not estimable' if np.isnan(row.p) else f'p = {row.p:.2g}'})")
        colour = {"signed": PUBLISHED, "unsigned": VALIDATED}.get(row.scores, PALETTE[2])
        colour = colour if row.term in ("carrier", "score") else GREY
        panel.plot(np.clip([row.low, row.high], 0.01, 100), [at, at], color=colour)
        panel.plot(np.clip(row.hazard_ratio, 0.01, 100), at, "s", color=colour, markersize=4)
    panel.axvline(1, color=GREY, lw=0.8)
    panel.update_datalim([(0.5, 0), (2, 0)])
    log_scale(panel.xaxis)
    panel.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if rows["high"].max() < 20 else (1,)))
    panel.set_yticks(range(len(rows)), labels, size=8)
    panel.set(xlabel="Hazard ratio (95% interval)", ylim=(len(rows) - 0.5, -0.5))
