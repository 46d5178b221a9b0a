import numpy as np
import pandas as pd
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
