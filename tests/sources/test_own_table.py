import numpy as np
import pandas as pd
import pytest

from adniflow.settings.plan import Plan
from adniflow.sources.checks import check_cohort
from adniflow.sources.own_studies import enrichment_cohort
from adniflow.tables.errors import InputError
from adniflow.tables.tidy import Record


def people():
    rng = np.random.default_rng(0)
    columns = {"id": [f"person{i}" for i in range(20)], "dx": ["AD", "CN"] * 10}
    return pd.DataFrame(columns | {name: rng.normal(size=20) for name in ("age", "A", "B")})


def read(table, folder):
    table.to_csv(folder / "csf.csv", index=False)
    given = {"table": str(folder / "csf.csv"), "case": "AD", "covariates": ["age"]}
    plan = Plan({"enrichment": given | {"gene_sets": ["sets.gmt"]}})
    cohort = enrichment_cohort(plan.inputs("enrichment"), Record())
    check_cohort(cohort, [], given["table"])
    return cohort


def test_order_of_rows_does_not_matter(tmp_path):
    one, other = read(people(), tmp_path), read(people()[::-1], tmp_path)
    pd.testing.assert_frame_equal(one.features, other.features)
    assert list(one.features) == ["A", "B"]
    assert one.people["outcome"]["person2"] == 1


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda t: t.drop(columns="age"), "header: no column 'age'"),
        (lambda t: t.replace("person7", "person3"), "line 9, column 'id': duplicate id"),
        (lambda t: t.assign(B=[*range(19), "high"]), "line 21, column 'B': text among numbers"),
        (lambda t: t.assign(dx="AD"), "column 'dx': only one class"),
        (lambda t: t.assign(age=70), "column 'age': the covariate is constant"),
        (lambda t: t.assign(dx=["AD", "CN", "MCI", "AD"] * 5), "Set `control`"),
    ],
)
def test_bad_input_is_told_in_one_line_that_names_nobody(spoil, message, tmp_path):
    with pytest.raises(InputError, match=message) as caught:
        read(spoil(people()), tmp_path)
    assert "csf.csv" in str(caught.value)
    assert "\n" not in str(caught.value)
    assert "person3" not in str(caught.value)
