"""What the study found, in the tables that the report gathers."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from adniflow.coexpression.centrality import MEASURES
from adniflow.coexpression.edges import ALPHA
from adniflow.coexpression.false_edges import FUSED, LASSOS
from adniflow.coexpression.graphs import ENDS, Tables
from adniflow.coexpression.penalties import border_warnings
from adniflow.coexpression.refits import EDGES, GENES, SHIFT
from adniflow.coexpression.trends import detectable_change

LARGE_CHANGE = 0.3  # in partial correlation, from the first stage to the last


def findings(tables: Tables) -> pd.DataFrame:
    """List the paper's monotone edges and genes, and the trends that pass their tests."""
    genes, trends = tables["gene_trends"], tables["edge_trends"]
    rows = [
        (standing, "changing edge", "|".join(sorted(pair)), ";".join(sorted(pair)), p)
        for standing, edges in (
            ("published", tables["changing_edges"].assign(q=np.nan)),
            ("validated", trends[trends["q"] <= ALPHA]),
        )
        for *pair, p in edges[[*ENDS, "q"]].to_numpy()
    ]
    rows += [
        (standing, "changing gene", f"{measure} of {gene}", gene, p)
        for standing, chosen in (
            ("published", genes.dropna(subset="direction").assign(p_fwer=np.nan)),
            ("validated", genes[genes["p_fwer"] <= ALPHA]),
        )
        for gene, measure, p in chosen[["gene", "measure", "p_fwer"]].to_numpy()
    ]
    return pd.DataFrame(rows, columns=["standing", "kind", "finding", "genes", "p"])


def evidence(tables: Tables, found: pd.DataFrame) -> pd.DataFrame:
    """Return, per gene, the least p of its edges' trends times the number of those edges."""
    genes = pd.Index(tables["centrality"]["gene"].unique(), name="gene")
    ends = tables["edge_trends"].melt("p", ENDS, value_name="gene")
    p = (ends.groupby("gene")["p"].min() * (len(genes) - 1)).clip(upper=1)
    table = p.reindex(genes).reset_index()
    for standing in ("published", "validated"):
        lists = found.loc[found["standing"] == standing, "genes"]
        table[standing] = genes.isin({gene for text in lists for gene in text.split(";")})
    return table


def power(sizes: NDArray[np.int_], genes: int) -> pd.DataFrame:
    """Return the change that this sample could detect, and that larger ones could."""
    rows = [(k, k * sizes.sum(), detectable_change(k * sizes, genes)) for k in (1, 2, 5, 10)]
    return pd.DataFrame(rows, columns=["times_this_sample", "people", "detectable_change"])


def verdict(tables: Tables, sizes: NDArray[np.int_], genes: int, permutations: int) -> pd.DataFrame:
    """Judge by the edges' trend tests."""
    nulls, trends = tables["nulls"].set_index("quantity"), tables["edge_trends"]
    found, change = (trends["q"] <= ALPHA).sum(), detectable_change(sizes, genes)
    if found:
        word = "supported"
    elif change > LARGE_CHANGE or (permutations + 1) * ALPHA < 1:
        word = "too little power to tell"
    else:
        word = "not supported"
    counts = [
        "{observed:.0f} (median with shuffled stages: {null_median:.0f})".format(**nulls.loc[name])
        for name in (EDGES, GENES)
    ]
    row = {
        "people": sizes.sum(),
        "published": "Edges that rise or fall throughout: {}; genes: {}.".format(*counts),
        "validated": f"Edges with a trend at a false discovery rate of 5%: {found} of "
        f"{len(trends)}; {(trends['p_fwer'] <= ALPHA).sum()} pass the family-wise test.",
        "verdict": word,
        "rule": "Supported if an edge's trend has q of 0.05 or less. Otherwise there is too little "
        "power with under 19 permutations, or if a partial correlation must grow from 0 to over "
        f"{LARGE_CHANGE} to be found four times in five (here about {change:.2f}).",
    }
    return pd.DataFrame([row])


def numbers(tables: Tables, stages: Sequence[str], people: int, permutations: int) -> pd.DataFrame:
    """Return this run's side of the paper's numbers."""
    nulls, hubs = tables["nulls"].set_index("quantity"), tables["hubs"]
    genes, false = tables["gene_trends"], tables["false_edges"].groupby("model")

    def beside_null(name: str, form: str = ".0f") -> str:
        observed, median = nulls.loc[name, ["observed", "null_median"]]
        return (
            "undefined" if np.isnan(observed) else f"{observed:{form}} (shuffled: {median:{form}})"
        )

    def listed(values: object) -> str:
        return ", ".join(map(str, np.asarray(values))) or "none"

    removed = nulls.loc[[f"Edges removed in {stage}" for stage in stages], "observed"]
    values = {
        "People": people,
        "Genes": genes["gene"].nunique(),
        "Pathways": tables["pathways"]["set"].nunique(),
        "Penalties on the border of the grid": " ".join(border_warnings(tables["penalties"]))
        or "no",
        "Permutations": permutations,
        "Frequent false edges of the lasso, by stage": listed(
            false.get_group(LASSOS[0])["frequent"]
        ),
        "False edges of the fused model, by stage": listed(false.get_group(FUSED)["ever"]),
        "Edges removed, by stage": listed(removed.astype(int)),
        **{name: beside_null(name) for name in (GENES, EDGES, "Clusters", "Early clusters")},
        "Hubs": listed(hubs.loc[hubs["module"] == "all", "gene"].head(6)),
        "Hubs of the early module": listed(hubs.loc[hubs["module"] == "early", "gene"].head(6)),
        SHIFT: beside_null(SHIFT, ".3f"),
    }
    if (name := "Clusters with an enriched pathway") in nulls.index:
        values[name] = beside_null(name)
    for measure in MEASURES:
        for direction, verb in (("up", "rises"), ("down", "falls")):
            rows = genes[(genes["measure"] == measure) & (genes["direction"] == direction)]
            values[f"Genes whose {measure} {verb}"] = listed(sorted(rows["gene"]))
    return pd.DataFrame(values.items(), columns=["quantity", "value"])
