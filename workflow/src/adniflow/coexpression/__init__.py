"""Co-expression networks of ordered stages, by the chain-fused graphical lasso.

`split_stages` prepares the expression, `penalty_grid` compares penalties, `Stages.fit` or
`fit_fused` estimates the networks, and `centralities` describes one of them.
"""

from adniflow.coexpression.centrality import centralities
from adniflow.coexpression.fused import fit_fused
from adniflow.coexpression.penalties import penalty_grid
from adniflow.coexpression.stages import split_stages

__all__ = ["centralities", "fit_fused", "penalty_grid", "split_stages"]
