"""From analytes to a signature: filter, rank and solve."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from adniflow.signatures.entropy import entropy_filter
from adniflow.signatures.feature_set import NODE_BUDGET, FeatureSet, smallest_set
from adniflow.signatures.features import build_features


@dataclass(frozen=True)
class Signature:
    """The features that pass the filter, the solution, and its members' values by person."""

    passing: pd.DataFrame
    solution: FeatureSet
    values: pd.DataFrame

    def summary(self) -> dict[str, object]:
        return {
            "passing": len(self.passing),
            "k": len(self.solution.features),
            "coverage": self.solution.coverage,
            "proved": self.solution.coverage_proved,
            "size_proved": self.solution.size_proved,
            "members": ";".join(self.values.columns),
        }


def select_signature(
    analytes: pd.DataFrame,
    outcome: pd.Series,
    family: str = "analytes",
    top_pairs: int | None = 100,
    alpha: int = 1,
    beta: int = 1,
    nodes: int = NODE_BUDGET,
) -> Signature:
    """Select on everyone in `analytes` (people x analytes); `outcome` is 1 for cases."""
    is_case = outcome.to_numpy(bool)
    values, names = build_features(analytes, family)
    passing = entropy_filter(values, is_case)
    passing = passing.iloc[np.argsort(-passing["mcc"].round(12).to_numpy(), kind="stable")]
    kept = passing.iloc[: None if family == "analytes" else top_pairs].sort_index()
    binary = values[kept.index] > kept[["cut"]].to_numpy()
    solution = smallest_set(binary, is_case, alpha, beta, nodes=nodes)
    members = kept.index[list(solution.features)]
    passing.insert(0, "feature", names[passing.index])
    chosen = pd.DataFrame(values[members].T, index=analytes.index, columns=names[members])
    return Signature(passing, solution, chosen)
