import json

from tests.support import result, shared, snakemake


def test_rays_plasma_panel_gives_the_proved_signatures(tmp_path):
    folder = shared("data/ray2007_plasma")
    given = {"table": str(folder / "training.csv"), "id": "sample", "outcome": "class"}
    config = {"signatures": given | {"case": "AD", "log": False}}
    snakemake(tmp_path, config, "results/signatures/published/signatures.tsv")
    found = result(tmp_path, "signatures/published/signatures.tsv").set_index("features")
    expected = json.loads((folder / "expected_signatures.json").read_text())
    for family, name in [("analytes", "single_capped"), ("differences", "differences_top100")]:
        assert found.loc[family, "members"].split(";") == expected[name]["features"]
        assert found.loc[family, "coverage"] == expected[name]["coverage"]
        assert found.loc[family, "passing"] == expected[name]["n_pass"]
