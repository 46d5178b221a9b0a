from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from tests.rare_variants.invented import random_network
from tests.support import shared

from adniflow.rare_variants.expression import contrasts, followed_in_brain
from adniflow.rare_variants.neighbourhoods import nearness, neighbourhood_sets, proximity
from adniflow.simulate.brain import write_brains
from adniflow.simulate.design import SCALES, Design
from adniflow.sources.brain import read_brain
from adniflow.stats.draws import Draws
from adniflow.tables.errors import InputError

DRAWS = Draws(1, "genes", range(999))


def test_the_law_of_nearness_equals_counting_every_matched_set():
    strata, near = np.repeat([0, 1], [5, 6]), np.array([1, 1, 1, 0, 0, 1, 1, 0, 0, 0, 0], bool)
    chosen = np.isin(np.arange(11), [0, 1, 5, 9])
    counts = [
        near[[*a, *b]].sum()
        for a in combinations(range(5), 2)
        for b in combinations(range(5, 11), 2)
    ]
    expected = np.mean(counts), np.mean(np.array(counts) >= 3)
    assert nearness(near, chosen, strata) == pytest.approx(expected)


def test_hubs_are_near_a_lead_gene_only_until_degree_is_matched():
    network = random_network(np.random.default_rng(0), 3000, 12)
    ranked = network.genes[np.argsort(-network.degree)]
    found = {"cohort": "adsp", "origin": "published", "gene": ranked[:120:4], "lead": False}
    lead = {"cohort": ["adni"], "origin": "published", "gene": ranked[201], "lead": True}
    followed = pd.concat(map(pd.DataFrame, [lead, found]))
    (row,) = proximity({"adni": network, "adsp": network}, followed, 2).itertuples()
    assert row.p < 1e-4 < 0.05 < row.p_matched


def test_random_gene_lists_agree_with_the_hypergeometric_test():
    rng = np.random.default_rng(0)
    network = random_network(rng, 500, 6)
    hub = network.degree.argmax()
    sets = {f"S{i}": list(rng.choice(network.genes, 60)) for i in range(10)}
    sets["PLANTED"] = list(network.genes[network.neighbours(hub)])
    followed = pd.DataFrame({"gene": [network.genes[hub]], "lead": True})
    table = neighbourhood_sets(network, followed, sets, 1, DRAWS)
    np.testing.assert_allclose(table["p_random"], table["p"], atol=0.05)
    assert table.query("q < 0.05 and p_matched < 0.01")["set"].tolist() == ["PLANTED"]


@pytest.fixture(scope="module")
def releases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("brain")
    parts = {"mayo": ["expression", "samples"], "msbb": ["expression", "samples", "clinical"]}
    given = {n: {key: str(folder / f"{n}_{key}") for key in keys} for n, keys in parts.items()}
    paths = {f"{name}_{key}": path for name, own in given.items() for key, path in own.items()}
    write_brains(Design(1, SCALES["small"], True), paths)
    return {name: own | {"layout": name} for name, own in given.items()}


def test_the_releases_are_read_with_their_traps(releases):
    mayo, msbb = (read_brain(releases[name], list) for name in ("mayo", "msbb"))
    assert mayo.covariates["AgeAtDeath"].max() == 90
    assert (
        len(mayo.people) == (pd.read_csv(releases["mayo"]["samples"])["Diagnosis"] != "PSP").sum()
    )
    written = pd.read_csv(releases["msbb"]["expression"], sep="\t").T.iloc[3:]  # three are excluded
    pd.testing.assert_frame_equal(msbb.features, written, check_like=True)


def test_planted_genes_differ_where_planted_and_markers_absorb_the_loss_of_neurons(releases):
    brains = {name: read_brain(settings, list) for name, settings in releases.items()}
    brains["unadjusted"] = read_brain(releases["mayo"] | {"markers": []}, list)
    fits, genes = contrasts(brains), brains["msbb"].features.columns
    followed = pd.DataFrame({"origin": "published", "gene": genes[:20]})
    table = followed_in_brain(fits, followed, genes, DRAWS)[1].set_index("dataset")
    assert table["p"]["msbb"] < 0.01 < table["p"]["mayo"]
    shares = (fits["p"] < 0.05).groupby(fits["dataset"]).mean()
    assert shares["mayo"] < 0.1 < 0.2 < shares["unadjusted"]


def test_real_hippocampus_gets_least_squares_on_each_genes_highest_probe():
    folder = shared("data/gse1297_hippocampus")
    settings = {
        "expression": str(folder / "expression.csv"),
        "samples": str(folder / "samples.csv"),
    }
    settings |= {"id": "sample", "group": "stage", "groups": ["control", "severe"]}
    fits = contrasts({"ca1": read_brain(settings, list)}).set_index("gene")
    probes = pd.read_csv(folder / "expression.csv", index_col="gene").filter(like="GSM")
    stage = pd.read_csv(folder / "samples.csv", index_col="sample")["stage"]
    severe = stage[stage.isin(settings["groups"])].eq("severe").astype(float)
    gene = probes.index.value_counts().index[0]
    values = probes.loc[gene].iloc[probes.loc[gene].mean(axis="columns").argmax()]
    line = sm.OLS(values[severe.index], sm.add_constant(severe)).fit()
    expected = line.params["stage"], line.pvalues["stage"]
    assert tuple(fits.loc[gene, ["log2_change", "p"]]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"groups": ["Control", "Braak VI"]}, "group 'Braak VI' has 0 samples"),
        ({"markers": ["RBFOX3"]}, "marker 'RBFOX3'"),
        ({"covariates": ["PMI"]}, "no column 'PMI'"),
        ({"expression": "absent.tsv"}, "no such file"),
    ],
)
def test_bad_brain_input_is_named(releases, change, message):
    with pytest.raises(InputError, match=message):
        read_brain(releases["mayo"] | change, list)


def test_a_bad_cell_is_placed_without_naming_its_sample(releases, tmp_path):
    table = pd.read_csv(releases["mayo"]["expression"], sep="\t", dtype=str)
    table.iloc[4, 2] = "high"
    table.to_csv(tmp_path / "bad.tsv", sep="\t", index=False)
    with pytest.raises(InputError, match=r"line 6, column .*3") as error:
        read_brain(releases["mayo"] | {"expression": str(tmp_path / "bad.tsv")}, list)
    assert "_TCX" not in str(error.value)
