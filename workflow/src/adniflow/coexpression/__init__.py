"""Co-expression networks of ordered stages, by the chain-fused graphical lasso.

`split_stages` prepares the expression, `penalty_grid` compares penalties, `Stages.fit` or
`fit_fused` estimates the networks, and `centralities` describes one of them. `Changes` applies
the paper's rules to a fit, and `edge_trends` tests which edges really change.
"""

from adniflow.coexpression.centrality import centralities, global_clustering
from adniflow.coexpression.changes import Changes
from adniflow.coexpression.fused import fit_fused
from adniflow.coexpression.penalties import penalty_grid
from adniflow.coexpression.stages import split_stages
from adniflow.coexpression.trends import edge_trends

__all__ = [
    "Changes",
    "centralities",
    "edge_trends",
    "fit_fused",
    "global_clustering",
    "penalty_grid",
    "split_stages",
]
