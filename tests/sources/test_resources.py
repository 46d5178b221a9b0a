import gzip
import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pytest
from scipy import sparse
from tests.support import shared, snakemake

from adniflow.sources.gene_ids import GeneIds, read_gene_ids
from adniflow.sources.gene_sets import read_gene_sets
from adniflow.sources.networks import read_network
from adniflow.sources.variants.ancestry import principal_components

NETWORKS = {
    "giant_top.gz": "1\t2\t0.5\n2\t3\t0.25\n",
    "giant_full.gz": "1\t2\t1\t0.5\n2\t3\t0.25\t0.25\n",
    "own.csv.gz": "Gene A;Gene B;Weight\nA;B;0,5\n\nC;B;0,25\nB;A;0,1\nC;C;1\n",
    "9606.protein.links.v12.0.txt.gz": "protein1 protein2 score\np1 p2 .5\np2 p1 .5\np2 p3 .25\n",
}


@pytest.mark.parametrize("name", NETWORKS)
def test_every_layout_gives_the_same_network(name, tmp_path):
    (tmp_path / name).write_bytes(gzip.compress(NETWORKS[name].encode()))
    names = b"#string_protein_id\tpreferred_name\np1\tA\np2\tB\np3\tC\n"
    (tmp_path / "9606.protein.info.v12.0.txt.gz").write_bytes(gzip.compress(names))
    edges = read_network(str(tmp_path / name), GeneIds({"1": "A", "2": "B", "3": "C"}))
    found = zip(edges.genes[edges.first], edges.genes[edges.second], edges.weight, strict=True)
    assert list(found) == [("A", "B", 0.5), ("B", "C", 0.25)]


def test_real_huri_and_gene_tables():
    edges = read_network(shared("data/huri/HuRI.tsv"))
    assert (len(edges.genes), len(edges.first)) == (8272, 52548 - 480)
    for name in ("Homo_sapiens.gene_info.gz", "hgnc_custom_2024.tsv.gz"):
        ids = read_gene_ids(shared(f"data/gene_ids/{name}"))
        names = ["PVRL1", "348", "ENSG00000130203.10", "APOE", "unknown"]
        assert ids.resolve(names) == ["NECTIN1", "APOE", "APOE", "APOE", "unknown"]
        assert np.isin(ids.resolve(edges.genes), edges.genes, invert=True).sum() > 8200
    assert ids.resolve(["SEPT2"]) == ["SEPTIN2"]  # a previous symbol beats an alias of SEPTIN6


@pytest.mark.parametrize(
    "text", ["S\tna\tA\tB\nT\t\tB\n", "Gene,Pathway\nA,S\nB,S\nB,T\n", "S;na;A;B\nT;na;B;\n"]
)
def test_gene_sets_from_gmt_or_a_table(text, tmp_path):
    (tmp_path / "sets.txt").write_text(text)
    assert read_gene_sets([tmp_path / "sets.txt"]) == {"S": ["A", "B"], "T": ["B"]}


def test_the_first_component_parts_two_populations():
    rng, second = np.random.default_rng(0), np.arange(100) < 40
    frequencies = rng.uniform(0.1, 0.6, 200) + 0.3 * np.outer(second, rng.random(200))
    components = principal_components(sparse.csc_array(rng.binomial(2, frequencies)))
    assert abs(np.corrcoef(components[:, 0], second)[0, 1]) > 0.95


def test_a_resource_is_downloaded_once_and_a_failure_says_what_to_put_where(tmp_path):
    (tmp_path / "served.tsv").write_bytes(content := b"G1\tG2\n")
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address, saved = f"http://127.0.0.1:{server.server_port}", tmp_path / "resources/downloads"
    try:
        config = {"downloads": {"a.tsv": f"{address}/missing.tsv"}}
        printed = snakemake(tmp_path, config, "resources/downloads/a.tsv", succeeds=False)
        assert f"save it as {saved / 'a.tsv'}" in printed
        assert not list(saved.glob("*"))
        snakemake(
            tmp_path, {"downloads": {"a.tsv": f"{address}/served.tsv"}}, "resources/downloads/a.tsv"
        )
        config["rare_variants"] = {"network": "resources/downloads/a.tsv"}
        config |= {
            "gene_ids": "ids.tsv",
            "enrichment": {"table": "served.tsv", "gene_sets": ["ids.tsv"]},
        }
        (tmp_path / "ids.tsv").write_text("Symbol\tGeneID\nA\t1\n")
        snakemake(tmp_path, config, "results/resources/networks/main.npz")
    finally:
        server.shutdown()
    assert (saved / "a.tsv").read_bytes() == content
    assert (saved / "a.tsv.sha256").read_text().startswith(hashlib.sha256(content).hexdigest())
