import numpy as np
import pandas as pd
import pytest
from tests.support import ROOT, shared

from adniflow.enrichment import filter_sets
from adniflow.settings.config import complete
from adniflow.sources.gene_sets import read_gene_sets
from adniflow.sources.mouse import as_human, read_mice
from adniflow.sources.orthologs import read_orthologs
from adniflow.tables.errors import InputError
from adniflow.tables.tidy import Record

HEADER = "DB Class Key\tCommon Organism Name\tNCBI Taxon ID\tSymbol\tEntrezGene ID\n"
ROWS = "1\tmouse, laboratory\t10090\tHc\t15139\n1\thuman\t9606\tC5\t727\n2\thuman\t9606\tX\t1\n"


def mice(**given):
    settings = complete({"enrichment": {"mouse": given}})["enrichment"]["mouse"]
    return read_mice(settings, Record())


@pytest.fixture
def few(tmp_path):
    values = np.random.default_rng(0).normal(size=(8, 4))
    table = pd.DataFrame(values, columns=["Serpina1a", "SERPINA1B", "Hc", "Pkm"])
    table.assign(id=list("abcdefgh"), genotype=[0, 1] * 4).to_csv(
        tmp_path / "mice.csv", index=False
    )
    return mice(table=str(tmp_path / "mice.csv"))


@pytest.mark.parametrize(
    "text",
    [
        HEADER + ROWS,
        HEADER.replace("DB Class Key", "HomoloGene ID") + ROWS,
        "C5\t727\tHc\tMGI:96031\tMP:0005367, MP:0005369\t\n",
        "Human symbol;Mouse symbol\nC5;Hc\n",
    ],
)
def test_every_layout_of_orthologs_gives_the_same_pairs(tmp_path, text):
    (tmp_path / "file").write_text(text)
    assert read_orthologs(tmp_path / "file").to_dict("records") == [{"mouse": "Hc", "human": "C5"}]


def test_another_table_is_not_taken_for_orthologs(tmp_path):
    (tmp_path / "file").write_text("a,b\n1,2\n")
    with pytest.raises(InputError, match="not a table of orthologs"):
        read_orthologs(tmp_path / "file")


def test_paralogs_are_averaged_and_old_symbols_found(few):
    pairs = [("Serpina1a", "SERPINA1"), ("Serpina1b", "SERPINA1"), ("Hc", "C5"), ("Pkm", "PKM")]
    orthologs = pd.DataFrame(pairs, columns=["mouse", "human"])
    panel = ["SERPINA1", "C5", "PKM2", "HC"]
    renamed, matches = as_human(few, orthologs, panel, [("PKM", "PKM2")], "mice.csv")
    assert list(matches["protein"]) == list(renamed.features) == ["C5", "PKM2", "SERPINA1"]
    scores = (few.features - few.features.mean()) / few.features.std()
    np.testing.assert_allclose(renamed.features["SERPINA1"], scores.iloc[:, :2].mean(axis=1))
    with pytest.raises(InputError, match="none of its proteins"):
        as_human(few, None, panel, [], "mice.csv")


def test_5xfad_proteins_map_as_their_source_maps_them():
    folder = shared("data/mouse_5xfad_proteome")
    cohort = mice(
        table=str(folder / "mice.csv"), proteins=str(folder / "proteins.csv.gz"), case="5xFAD"
    )
    orthologs = read_orthologs(shared("data/mouse_human_orthologs/HMD_HumanPhenotype.rpt.gz"))
    assert len(orthologs) == 29_597
    panel = pd.read_csv(ROOT / "resources/csf_mrm_proteins.csv")
    spellings = zip(panel["hgnc_symbol"], panel["msigdb_v6_symbol"], strict=True)
    renamed, matches = as_human(cohort, orthologs, panel["msigdb_v6_symbol"], spellings, "mice")
    expected = pd.read_csv(shared("reference/enrichment/mouse12_input.csv"), index_col="id")
    expected = expected.iloc[:, 3:]
    assert set(expected) - set(renamed.features) == {"HBA1"}  # MGI has retired the symbol Hba
    # The reference keeps one row of a protein that has several; here they are averaged.
    single = expected.columns.intersection(matches.query("features == 1")["protein"])
    np.testing.assert_allclose(renamed.features[single].corrwith(expected[single]), 1)
    sets = read_gene_sets([shared("data/msigdb_v6_trimmed/csf_panels.v6.1.gmt")])
    assert len(filter_sets(sets, expected.columns)) == 254
