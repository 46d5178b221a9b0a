import numpy as np
import pandas as pd
from tests.rare_variants.invented import confounded, frames, random_network
from tests.support import result, shared, snakemake


def test_on_huri_with_random_labels_only_the_papers_signs_select_genes(tmp_path):
    network = shared("data/huri/HuRI.tsv")
    genes = np.unique(pd.read_csv(network, sep="\t", header=None))
    rng, ids = np.random.default_rng(0), pd.RangeIndex(439, name="id")
    rates = 0.01 * rng.lognormal(-0.5, 1, len(genes))  # uneven, as genes are, with mean 1%
    carriers = pd.DataFrame((rng.random((439, len(genes))) < rates).astype(int), ids, genes)
    carriers.to_csv(tmp_path / "counts.csv")
    pd.DataFrame({"dx": rng.integers(0, 2, 439)}, ids).to_csv(tmp_path / "people.csv")
    given = {"table": "people.csv", "burden": "counts.csv", "network": str(network)}
    tables = [f"rare_variants/{standing}/selection.tsv" for standing in ("published", "validated")]
    snakemake(tmp_path, {"rare_variants": given}, *(f"results/{table}" for table in tables))
    published, validated = (result(tmp_path, table) for table in tables)
    assert len(published) == 8272
    assert published["selected"].any()
    assert not validated["selected"].any()


def test_a_continuous_outcome_with_nothing_to_find_gives_every_result_and_says_so(tmp_path):
    rng = np.random.default_rng(0)
    marked, sample = confounded(rng, random_network(rng, 60, 4), 120, binary=False, rate=0.05)
    counts, edges = frames(marked)
    ids = pd.Index([f"person{i}" for i in range(120)], name="id")
    counts.set_axis(ids).to_csv(tmp_path / "counts.csv")
    edges.to_csv(tmp_path / "edges.csv", index=False)
    people = sample.covariates.assign(dx=rng.permutation(sample.outcome)).set_axis(ids)
    people[5:].to_csv(tmp_path / "people.csv")
    given = {"table": "people.csv", "burden": "counts.csv", "network": "edges.csv"}
    given |= {"covariates": ["x"], "direction": "none", "shuffles": 1, "random_networks": 0}
    snakemake(tmp_path, {"rare_variants": given, "shards": 3}, "rare_variants")
    (verdict,) = result(tmp_path, "rare_variants/verdict.tsv").itertuples()
    assert (verdict.people, verdict.verdict) == (115, "too little power to tell")
    assert "no gene" in verdict.published and "no gene" in verdict.validated
    assert result(tmp_path, "rare_variants/findings.tsv").empty
    skat = result(tmp_path, "rare_variants/published/skat.tsv")
    assert len(skat) == 60 and skat["p_skato"].between(1e-4, 1).all()
    shared_files = [p for p in (tmp_path / "results").rglob("*") if "private" not in p.parts]
    assert not any(b"person7" in path.read_bytes() for path in shared_files if path.is_file())
