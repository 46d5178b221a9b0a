"""The published recipe run again: on shuffled labels, and on other networks and variants."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from adniflow.rare_variants.burden import Burden
from adniflow.rare_variants.cohorts import Sample
from adniflow.rare_variants.conversion import conversion_p
from adniflow.rare_variants.network import rewire
from adniflow.rare_variants.permutation import LEVEL, NetworkTest, null_draws
from adniflow.rare_variants.regression import score_tests
from adniflow.rare_variants.scoring import Marked, Settings
from adniflow.stats.draws import generator, progress
from adniflow.tables.genetics import EdgeList, Genotypes

SHUFFLED, RANDOM = "shuffled labels", "random network"
UNSMOOTHED, OTHER, LOF = "no smoothing", "other network", "loss of function"
_RUN = ["cohort", "control", "network", "replicate"]
_SELECTION = ["n_selected", "selected", "top_gene", "top_probability"]
SHUFFLE_COLUMNS = [
    "cohort",
    "replicate",
    *_SELECTION,
    "smallest_p",
    "n_significant",
    "p_conversion",
]
CONTROL_COLUMNS = [
    *_RUN, "genes", "edges", *_SELECTION, "lead", "lead_probability", "n_validated",
    "smallest_p_fwer",
]  # fmt: skip

Run = tuple[str, str, int]  # the kind of control, its network, and a replicate from 1


def planned(settings: Settings, networks: Sequence[str], has_lof: bool) -> list[Run]:
    """List a cohort's runs, with those that need the same network together."""
    runs = [(SHUFFLED, "main", i + 1) for i in range(settings["shuffles"])]
    runs += [(RANDOM, "main", i + 1) for i in range(settings["random_networks"])]
    runs.append((UNSMOOTHED, "main", 1))
    for network in networks:
        runs += [(OTHER, network, 1)] * (network != "main") + [(LOF, network, 1)] * has_lof
    return runs


def run_shard(
    samples: Iterator[Sample],
    selection: pd.DataFrame,
    networks: dict[str, str],
    settings: Settings,
    seed: int,
    shard: tuple[int, int],
) -> pd.DataFrame:
    """Do the runs that fall to `shard` (which, of how many). `order` is a run's place among all."""
    rows, numbers = [], count()
    edges = lru_cache(1)(lambda name: EdgeList.read(networks[name]))
    for sample in samples:
        genotypes, main = Genotypes.read(sample.paths), Marked.read(sample.paths["marked"])
        lead = sample.rows_of(selection)["gene"].iloc[0]
        runs = planned(settings, list(networks), bool(genotypes.variants["lof"].any()))
        own = [
            (at, run) for run, at in zip(runs, numbers, strict=False) if at % shard[1] == shard[0]
        ]
        for i in progress(range(len(own)), f"controls in {sample.name}"):
            order, run = own[i]
            found = _run(run, sample, main, genotypes, edges, lead, settings, seed)
            rows.append(
                {"order": order, **dict(zip(_RUN, (sample.name, *run), strict=True))} | found
            )
    return pd.DataFrame(
        rows, columns=list(dict.fromkeys(["order", *CONTROL_COLUMNS, *SHUFFLE_COLUMNS]))
    )


def split_runs(runs: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the runs on shuffled labels, and the other controls."""
    runs = runs.sort_values("order")
    shuffled = runs["control"] == SHUFFLED
    return runs.loc[shuffled, SHUFFLE_COLUMNS], runs.loc[~shuffled, CONTROL_COLUMNS]


def audit(sample: Sample, marked: Marked, settings: Settings, seed: int) -> dict[str, Any]:
    """Run the published selection, gene tests and Cox model on a sample with shuffled labels."""
    table, scores = _select(sample, marked, settings, seed)
    p = score_tests(scores, sample.tested, sample.null)["p"]
    top = scores[:, marked.network.position(table["gene"].iloc[0])]
    return _summary(table) | {
        "smallest_p": p.min(),
        "n_significant": np.count_nonzero(p <= LEVEL / len(p)),
        "p_conversion": conversion_p(sample, top, settings["ties"]),
    }


def _run(
    run: Run,
    sample: Sample,
    marked: Marked,
    genotypes: Genotypes,
    edges: Callable[[str], EdgeList],
    lead: str,
    settings: Settings,
    seed: int,
) -> dict[str, Any]:
    kind, network, replicate = run
    rng = generator(seed, f"{kind} {sample.name}", replicate)
    if kind == SHUFFLED:
        return audit(sample.shuffled(rng), marked, settings, seed)
    if kind == RANDOM:
        marked = replace(marked, network=rewire(marked.network, rng))
    elif kind == UNSMOOTHED:
        settings = {**settings, "alpha": 0}
    else:
        burden = Burden.of(genotypes, "lof" if kind == LOF else "main")
        marked = Marked.of(burden, edges(network), settings, seed)
    found: dict[str, Any] = marked.describe()
    if not found["genes"]:
        return found
    table = _select(sample, marked, settings, seed)[0]
    found |= _summary(table)
    found |= {"lead": lead, "lead_probability": table["probability"][table["gene"] == lead].max()}
    if kind != RANDOM:
        test = NetworkTest.of(marked, sample, settings["alpha"])
        p = test.run(null_draws(seed, settings["permutations"]))[0]["p_fwer"]
        found |= {"n_validated": np.count_nonzero(p <= LEVEL), "smallest_p_fwer": p.min()}
    return found


def _select(
    sample: Sample, marked: Marked, settings: Settings, seed: int
) -> tuple[pd.DataFrame, np.ndarray]:
    marked = marked.signed(sample.outcome, settings["direction"])
    scores = marked.scores(settings)
    return marked.select(scores, sample.outcome, settings, seed)[0], scores


def _summary(table: pd.DataFrame) -> dict[str, Any]:
    selected = table["gene"][table["selected"]]
    values = len(selected), ";".join(selected), *table[["gene", "probability"]].iloc[0]
    return dict(zip(_SELECTION, values, strict=True))
