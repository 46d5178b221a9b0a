"""What can be said of single proteins: adjusted p-values, and effects with a sign and a size."""

import pandas as pd
from scipy import sparse

from adniflow.enrichment.proteins import MAIN, ProteinTest
from adniflow.enrichment.sets import Null, adjusted_p
from adniflow.stats.design import design_matrix, standardise
from adniflow.stats.linear import moderated_test


def signed_effects(test: ProteinTest) -> pd.DataFrame:
    """Return case minus control, given the covariates, in SDs of each protein, with its interval.

    Unlike a likelihood ratio it does not grow with the sample, so it compares across species.
    """
    values = pd.DataFrame(standardise(test.proteins.to_numpy(float)))
    fit = moderated_test(values, design_matrix(test.covariates), test.outcome, shrink=False)
    return fit[["effect", "low", "high", "t"]]


def validated_proteins(test: ProteinTest, observed: pd.DataFrame, null: Null) -> pd.DataFrame:
    """Add permutation p-values and Firth's statistic; for the main test, signed effects too."""
    alone = sparse.eye_array(len(observed), format="csr")
    p_values = adjusted_p(alone, observed["statistic"].to_numpy(), null)
    table = observed[["test", "protein", "n", "statistic", "separated", "converged"]]
    table = table.assign(**{name: p_values[name] for name in ("p", "q", "p_fwer")})
    table = table.join(test.firth())
    return table.join(signed_effects(test)) if test.test == MAIN else table
