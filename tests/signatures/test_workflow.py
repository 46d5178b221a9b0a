import json

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from tests.support import result, shared, snakemake


def test_rays_plasma_panel_gives_the_proved_signatures_and_a_model_that_scores_it(tmp_path):
    folder = shared("data/ray2007_plasma")
    given = {
        "table": str(folder / "training.csv"),
        "id": "sample",
        "outcome": "class",
        "case": "AD",
    }
    model = "results/signatures/models/differences.json"
    settings = {"log": False, "families": ["analytes", "differences"], "permutations": 19}
    config = {"shards": 1, "signatures": given | settings | {"score": given | {"model": model}}}
    targets = (f"results/signatures/validated/{name}.tsv" for name in ("accuracy", "scored"))
    snakemake(tmp_path, config, *targets)

    found = result(tmp_path, "signatures/published/signatures.tsv").set_index("features")
    expected = json.loads((folder / "expected_signatures.json").read_text())
    for family, name in [("analytes", "single_capped"), ("differences", "differences_top100")]:
        assert found.loc[family, "members"].split(";") == expected[name]["features"]
    treated = result(tmp_path, "signatures/published/treatments.tsv").set_index("treatment")
    assert treated.loc["prune", "members"].split(";") == expected["single_pruned"]["features"]

    accuracy = result(tmp_path, "signatures/validated/accuracy.tsv")
    assert list(accuracy["contrast"]) == ["control_vs_case"] * 2
    assert (accuracy["mcc_published"] > accuracy["mcc_nested"]).all()
    assert list(accuracy["p"]) == [0.05, 0.05]

    data = pd.read_csv(folder / "training.csv", index_col="sample")
    is_case = data.pop("class") == "AD"
    z = (data - data.mean()) / data.std()
    pairs = (name.split("|") for name in expected["differences_top100"]["features"])
    values = np.column_stack([z[one] - z[other] for one, other in pairs])
    fitted = make_pipeline(StandardScaler(), LogisticRegression()).fit(values, is_case)
    scores = result(tmp_path, "private/signatures/scores.tsv").set_index("id").loc[data.index]
    np.testing.assert_allclose(scores["probability"], fitted.predict_proba(values)[:, 1], atol=1e-6)
    auc = result(tmp_path, "signatures/validated/scored.tsv")["auc"][0]
    assert auc == pytest.approx(roc_auc_score(is_case, scores["probability"]))
