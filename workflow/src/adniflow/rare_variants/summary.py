"""The study's verdict, findings, evidence by gene, and the numbers that the paper also gives."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from adniflow.rare_variants.cohorts import Sample, title
from adniflow.rare_variants.controls import LOF, RANDOM, UNSMOOTHED
from adniflow.rare_variants.permutation import LEVEL
from adniflow.rare_variants.power import ENOUGH, detectable

Tables = Mapping[str, pd.DataFrame]
_MODEST = 1.5  # an odds ratio
RULE = (
    f"Supported if the unsigned network test finds a gene at a family-wise error of {LEVEL:.0%}, "
    "shared between the cohorts; not supported if no cohort finds one although in some it would "
    f"find an odds ratio of {_MODEST} around a hub {ENOUGH:.0%} of the time; otherwise too little "
    "power to tell."
)


def verdict(samples: list[Sample], tables: Tables) -> pd.DataFrame:
    published, validated, limits = [], [], []
    for sample in samples:
        where = "your cohort" if sample.name == "custom" else title(sample.name)
        selected = sample.rows_of(tables["published"]).query("selected")["gene"]
        noise = sample.rows_of(tables["shuffled"])["n_selected"]
        published.append(
            f"In {where} the paper's recipe selects {_genes(selected)}; with shuffled labels it "
            f"selects {noise.mean():.1f} on average, and some in {np.count_nonzero(noise)} of "
            f"{len(noise)} runs."
        )
        found = sample.rows_of(tables["network_test"]).query("p_fwer <= @LEVEL")["gene"]
        power = sample.rows_of(tables["power"])
        limits.append(detectable(power))
        remark = "" if len(found) else f"; {_reach(power)}"
        validated.append(f"In {where} the network test finds {_genes(found)}{remark}.")
    smallest, word = tables["network_test"]["p_fwer"].min(), "too little power to tell"
    if smallest <= LEVEL / len(samples):
        word = "supported"
    elif smallest > LEVEL and any(limit <= _MODEST for limit in limits):
        word = "not supported"
    row = {
        "people": sum(sample.tested.sum() for sample in samples),
        "published": " ".join(published),
        "validated": " ".join(validated),
    }
    return pd.DataFrame([row | {"verdict": word, "rule": RULE}])


def findings(tables: Tables) -> pd.DataFrame:
    selected = tables["published"].query("selected")
    p = tables["followed"].query("origin == 'published'")[["cohort", "gene", "p_signed"]]
    parts = {
        ("published", "selected gene"): selected.merge(p, "left").rename(columns={"p_signed": "p"}),
        ("validated", "network test"): tables["network_test"]
        .query("p_fwer <= @LEVEL")
        .assign(p=lambda table: table["p_fwer"]),
    }
    rows = [
        (standing, kind, f"{row.gene} in {row.cohort}", row.gene, row.p)
        for (standing, kind), table in parts.items()
        for row in table.itertuples()
    ]
    return pd.DataFrame(rows, columns=["standing", "kind", "finding", "genes", "p"])


def evidence(tables: Tables) -> pd.DataFrame:
    """A gene's p is its smallest in the network test, times the number of its cohorts."""
    tests = tables["network_test"].groupby("gene")
    table = (tests["p"].min() * tests.size()).clip(upper=1).to_frame("p")
    table["published"] = tables["published"].groupby("gene")["selected"].any()
    table["validated"] = tests["p_fwer"].min() <= LEVEL
    return table.reset_index()


def numbers(samples: list[Sample], tables: Tables) -> pd.DataFrame:
    by_cohort = {name: table for name, table in tables.items() if "cohort" in table}
    rows = [
        (f"{title(sample.name)}: {quantity}", value)
        for sample in samples
        for quantity, value in _numbers(
            sample, {name: sample.rows_of(table) for name, table in by_cohort.items()}
        )
    ]
    for row in tables["brain_random"].query("origin == 'published'").itertuples():
        rows.append((f"{row.dataset}: selected genes that differ in expression", row.significant))
    return pd.DataFrame(rows, columns=["quantity", "value"]).dropna()


def _numbers(sample: Sample, own: Tables) -> Iterator[tuple[str, object]]:
    yield "people propagated", len(sample.people)
    yield "people tested", sample.tested.sum()
    yield from sample.groups.value_counts().sort_index().items()
    yield "variants", own["networks"]["variants"].iloc[0]
    yield "genes with a variant", len(own["skat"])
    yield "genes in the network", len(own["published"])
    yield "mean degree", own["networks"]["mean_degree"].iloc[0]
    yield "genes selected", own["published"]["selected"].sum()
    yield "highest selection probability", own["published"]["probability"].max()
    yield "probability of PFAS", own["published"].query("gene == 'PFAS'")["probability"].max()
    controls = own["controls"].query("network == 'main'").groupby("control")["n_selected"].mean()
    for control in (UNSMOOTHED, RANDOM, LOF):
        yield f"genes selected, {control}", controls.get(control)
    for name, p in {"SKAT-O": own["skat"]["p_skato"], "regression": own["gene_tests"]["p"]}.items():
        yield f"genes significant by {name}", np.count_nonzero(p <= LEVEL / len(p))
    yield "SKAT-O p of TREM2", own["skat"].query("gene == 'TREM2'")["p_skato"].max()
    models = own["models"].query("scores == 'signed' and origin == 'published'")
    for lead in models.head(1).itertuples():
        yield "corrected p of the lead gene's score", lead.p_bonferroni
        yield "pseudo-R2 of the covariates", lead.nagelkerke_covariates
        yield "pseudo-R2 with the lead gene's score", lead.nagelkerke
        cox = own["conversion"].query("gene == @lead.gene and scores != 'unsigned'")
        for row in cox.query("term in ['carrier', 'score']").itertuples():
            yield f"conversion p, {row.model}", row.p
        for _, sets in own["sets"].query("lead == @lead.gene").groupby("lead"):
            yield "genes around the lead gene", sets["neighbourhood"].iloc[0]
            yield "gene sets over-represented", np.count_nonzero(sets["q"] <= LEVEL)
    near = own["proximity"].query("origin == 'published' and lead_cohort != @sample.name")
    for row in near.head(1).itertuples():
        yield "selected genes near the other cohort's lead", row.near
        yield "proximity p", row.p


def _reach(power: pd.DataFrame) -> str:
    """Say how often the smallest detectable effect would be found, or else the largest tried."""
    row = power[~(power["odds_ratio"] > detectable(power))].iloc[-1]
    effect = f"an odds ratio of {row['odds_ratio']:g}"
    effect = effect if np.isnan(row["shift_sd"]) else f"a shift of {row['shift_sd']:.2f} SD"
    return f"it would find {effect} around a hub {row['power_near']:.0%} of the time"


def _genes(genes: pd.Series) -> str:
    if len(genes) < 2:
        return f"1 gene ({genes.iloc[0]})" if len(genes) else "no gene"
    return f"{len(genes)} genes (led by {genes.iloc[0]})"
