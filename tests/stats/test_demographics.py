import numpy as np
import pandas as pd
from scipy import stats

from adniflow.stats.demographics import demographics


def test_groups_are_compared_as_scipy_does():
    rng = np.random.default_rng(0)
    people = pd.DataFrame({"age": rng.normal(70, 5, 90), "sex": rng.choice(["F", "M"], 90)})
    people["apoe"] = rng.choice(["3/3", "3/4", "2/3", None], 90)
    groups = pd.Series(rng.choice(["CN", "MCI", "AD", None], 90))
    table = demographics(people, groups, ["CN", "MCI", "AD"])
    carriers = people["apoe"].dropna() == "3/4"
    expected = [
        stats.f_oneway(*(ages for _, ages in people["age"].groupby(groups))).pvalue,
        stats.chi2_contingency(pd.crosstab(people["sex"], groups)).pvalue,
        stats.chi2_contingency(pd.crosstab(carriers, groups)).pvalue,
    ]
    np.testing.assert_allclose(table["p"][1:], expected)
    women = (people["sex"] == "F")[groups == "AD"]
    assert table["AD"][2] == f"{women.sum()} ({women.mean():.0%})"


def test_a_group_of_one_shows_only_its_size():
    table = demographics(pd.DataFrame({"age": [61.0, 70, 72, 75]}), pd.Series(list("abbb")))
    assert table["a"].dropna().tolist() == ["1"]
