"""Which genes are followed up, and their models."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from adniflow.rare_variants import conversion
from adniflow.rare_variants.cohorts import Sample, join, stack
from adniflow.rare_variants.network import Network
from adniflow.rare_variants.permutation import LEVEL
from adniflow.rare_variants.regression import explained, score_tests
from adniflow.rare_variants.scoring import Marked, Settings

SCORES = {"published": "signed", "validated": "unsigned"}
_ALIKE, _MOST_ALIKE = 0.9, 50


def gene_facts(
    network: Network, published: pd.DataFrame, validated: pd.DataFrame, tests: pd.DataFrame
) -> pd.DataFrame:
    """Return what the selections and the network test say of each gene, indexed by gene."""
    facts = pd.DataFrame({"degree": network.degree}, pd.Index(network.genes, name="gene"))
    for standing, table in {"published": published, "validated": validated}.items():
        facts[f"probability_{standing}"] = table.set_index("gene")["probability"]
    return facts.join(tests.set_index("gene")[["z", "p_fwer"]])


def follow(facts: pd.DataFrame, network: Network, settings: Settings) -> pd.DataFrame:
    """List the genes of each `origin`, its `lead` first. A gene may have several origins."""
    cutoff = settings["cutoff"]
    published = facts.sort_values("probability_published", ascending=False, kind="stable")
    validated = facts.sort_values("z", ascending=False, kind="stable")
    passes = (validated["p_fwer"] <= LEVEL) | (validated["probability_validated"] >= cutoff)
    origins = {
        "published": published[published["probability_published"] >= cutoff],
        "validated": validated[passes],
        "named": facts.loc[[gene for gene in settings["genes"] if gene in facts.index]],
    }
    for origin, genes in origins.items():
        table = genes.assign(of=len(genes)).head(settings["most_followed"]).reset_index()
        table.insert(1, "lead", table.index == 0)
        places = np.searchsorted(network.genes, table["gene"].to_numpy(str))
        steps = network.distances(places[0])[places] if len(table) else np.zeros(0)
        origins[origin] = table.assign(distance_to_lead=np.where(np.isinf(steps), np.nan, steps))
    return stack(origins, "origin")


def listed_genes(facts: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """Look up the named and the known genes; one that is not in the network has no values."""
    lists = {"named": settings["genes"], "known": settings["known_genes"]}
    tables = {name: facts.reindex(pd.Index(genes, name="gene")) for name, genes in lists.items()}
    return stack({name: table.reset_index() for name, table in tables.items()}, "list")


def model_tables(
    sample: Sample, marked: Marked, followed: pd.DataFrame, settings: Settings
) -> dict[str, pd.DataFrame]:
    """Test every gene's two scores, and fit the followed genes' other models."""
    genes, tables, comparisons, columns = marked.network.genes, {}, {}, {}
    places = np.searchsorted(genes, followed["gene"].to_numpy(str))
    found = followed["gene"].isin(followed["gene"][followed["origin"] != "named"]).to_numpy()
    before = {f"{name}_covariates": value for name, value in explained(sample.null).items()}
    for standing, name in SCORES.items():
        scores = np.load(sample.paths[f"scores_{standing}"])["scores"]
        tests, columns[name] = score_tests(scores, sample.tested, sample.null), scores[:, places]
        tests.insert(0, "gene", genes)
        tests["p_bonferroni"] = (tests["p"] * len(genes)).clip(upper=1)
        tables[standing] = tests.drop(columns=["nagelkerke", "mcfadden"]).sort_values(["p", "gene"])
        chosen = tests.iloc[places].set_axis(followed.index)
        comparisons[name] = followed[["origin", "gene"]].assign(
            beta=chosen["beta"],
            p=chosen["p_lr"],
            p_bonferroni=(chosen["p_lr"] * followed["of"]).clip(upper=1),
            **before,
            **chosen[["nagelkerke", "mcfadden"]],
            biased=found | (name == "signed"),
            correlated=correlated(scores, sample.tested, places, genes),
        )
    models = stack(comparisons, "scores")
    p = {f"p_{name}": table["p"] for name, table in comparisons.items()}
    tables |= {"models": models, "followed": followed.assign(**p)}
    return tables | _conversion(sample, marked, followed, found, columns, settings["ties"])


def correlated(
    scores: np.ndarray, tested: np.ndarray, places: np.ndarray, genes: np.ndarray
) -> list[str]:
    """Name the genes that the lasso could as well have taken for each of `places`."""

    def unit(rows: np.ndarray) -> np.ndarray:
        rows = rows[:, tested].astype(float)
        rows -= rows.mean(axis=1, keepdims=True)
        return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-100)

    if not len(places):
        return []
    own = unit(scores.T[places])
    blocks = [own @ unit(scores.T[at : at + 512]).T for at in range(0, len(genes), 512)]
    sizes = np.abs(np.hstack(blocks))
    sizes[np.arange(len(places)), places] = 0
    closest = np.argsort(-sizes, axis=1, kind="stable")[:, :_MOST_ALIKE]
    return [";".join(genes[at[row[at] > _ALIKE]]) for row, at in zip(sizes, closest, strict=True)]


def _conversion(
    sample: Sample,
    marked: Marked,
    followed: pd.DataFrame,
    found: np.ndarray,
    columns: Mapping[str, np.ndarray],
    ties: str,
) -> dict[str, pd.DataFrame]:
    models = [pd.DataFrame(columns=["gene", "lead", *conversion.COLUMNS, "biased"])]
    curves = [pd.DataFrame(columns=["gene", *conversion.CURVE_COLUMNS])]
    leads = set(followed["gene"][followed["lead"]])
    for at, gene in enumerate(followed["gene"] if conversion.at_risk(sample).any() else []):
        if gene in followed["gene"].iloc[:at].to_numpy():
            continue
        carrier = marked.marks[:, [marked.network.position(gene)]].toarray()[:, 0] > 0
        scores = {name: values[:, at] for name, values in columns.items()}
        table = conversion.conversion_models(sample, carrier, scores, ties)
        biased = found[at] | (table["scores"] == "signed")
        models.append(table.assign(gene=gene, lead=gene in leads, biased=biased))
        if gene in leads:
            curves.append(conversion.carrier_curves(sample, carrier).assign(gene=gene))
    return {
        "conversion": join(models)[models[0].columns],
        "curves": join(curves)[curves[0].columns],
    }
