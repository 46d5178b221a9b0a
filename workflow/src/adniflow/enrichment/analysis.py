"""The whole test in one call, for notebooks."""

from collections.abc import Iterable, Mapping

import pandas as pd

from adniflow.enrichment.nulls import null_blocks
from adniflow.enrichment.proteins import MAIN, ProteinTest
from adniflow.enrichment.sets import filter_sets, published_sets, validated_sets
from adniflow.stats.draws import Draws


def gene_set_test(
    proteins: pd.DataFrame,
    outcome: pd.Series,
    covariates: pd.DataFrame,
    gene_sets: Mapping[str, Iterable[str]],
    test: str = MAIN,
    *,
    validated: bool = True,
    permutations: int = 2000,
    seed: int = 1,
) -> pd.DataFrame:
    """Test the sets with 5 to 99 measured members, as the workflow does.

    The three tables have the same people in the same order; `outcome` is 1 for a case and 0 for
    a control. `test` is "main", or the covariate whose interaction is tested.
    """
    if set(outcome) != {0, 1} or covariates.isna().any(axis=None):
        raise ValueError("the outcome must be 0 and 1, and neither it nor a covariate have gaps")
    sets = filter_sets(gene_sets, proteins.columns)
    if sets.empty:
        raise ValueError("no set has from 5 to 99 of the proteins")
    model = ProteinTest(proteins, outcome, covariates, test)
    model = model.validated() if validated else model
    draws = Draws(seed, "enrichment", range(permutations))
    null = [block for _, block in null_blocks({test: model}, draws)]
    if validated:
        return validated_sets(sets, model.observed(), null)
    return published_sets(sets, model.observed(), null, model.degrees_of_freedom)
