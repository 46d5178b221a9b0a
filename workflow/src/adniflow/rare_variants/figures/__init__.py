"""Figures of the rare-variant study, drawn from its shareable tables alone."""

from collections.abc import Iterator, Mapping

import pandas as pd
from matplotlib.figure import Figure

from adniflow.rare_variants.figures import follow_up, selection, tests

_LEADS = 2  # drawn for each cohort


def all_figures(tables: Mapping[str, pd.DataFrame], cutoff: float) -> Iterator[tuple[str, Figure]]:
    """Yield each figure that has something to show, with its name."""
    yield "degrees", selection.degrees(tables["degrees"], tables["followed"])
    tiles = tables["simulation"]
    for name, wanted in (("alpha", True), ("network", False)):
        if len(part := tiles[(tiles["varied"] == "alpha") == wanted]):
            yield f"simulation_{name}", selection.tiles(part)
    paths = {standing: tables[f"paths_{standing}"] for standing in ("validated", "published")}
    for cohort in tables["networks"]["cohort"]:
        yield f"stability_{cohort}", selection.stability_paths(paths, cohort, cutoff)
    yield (
        "shuffled",
        selection.shuffled(tables["shuffled"], tables["published"], tables["gene_tests"]),
    )
    yield "controls", selection.controls(tables["controls"], tables["published"], cutoff)
    yield "network_test", tests.network_test(tables["network_test"], tables["published"])
    yield "power", tests.power(tables["power"])
    yield "skat", tests.skat(tables["skat"])
    yield "gene_tests", tests.gene_tests(tables["gene_tests"], tables["gene_tests_validated"])
    for cohort, own in tables["egos"].groupby("cohort"):
        for number, lead in enumerate(own["lead"].unique()[:_LEADS], 1):
            edges = own[own["lead"] == lead]
            yield f"ego_{cohort}_{number}", follow_up.ego_network(edges, tables["followed"])
    if len(tables["proximity"]):
        yield "proximity", follow_up.proximity(tables["proximity"])
    if len(tables["conversion"]):
        yield "conversion", follow_up.conversion(tables["conversion"], tables["curves"])
    if len(tables["sets"]):
        yield "gene_sets", follow_up.gene_sets(tables["sets"], _LEADS)
    if len(tables["brain"]):
        yield "brain", follow_up.brain(tables["brain"])
