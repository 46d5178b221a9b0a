"""Rotation tests of gene sets: ROAST, and a romer-style test of ranks."""

import numpy as np
import pandas as pd

from adniflow.enrichment.sets import membership
from adniflow.stats.design import design_matrix
from adniflow.stats.linear import normal_scores, variance_prior
from adniflow.stats.multiplicity import TIE, permutation_p


def rotation_tests(
    proteins: pd.DataFrame,
    outcome: pd.Series,
    covariates: pd.DataFrame,
    sets: pd.DataFrame,
    rotations: int,
    rng: np.random.Generator,
) -> pd.DataFrame:
    """Return each set's p-values from moderated t statistics. `proteins` must have no gaps.

    `roast_mean` (mean |z|), `roast_msq` (mean z^2) and `roast_directional` (mean z, two-sided)
    are self-contained. `romer_style` (mean rank of |t|) is competitive; unlike limma's romer it
    does not shrink the effects before rotating them.
    """
    if proteins.isna().any(axis=None):
        raise ValueError("rotation tests need every protein measured in everyone")
    design = np.column_stack([design_matrix(covariates), outcome])
    basis = np.linalg.qr(design, mode="complete").Q[:, design.shape[1] - 1 :]
    effects = proteins.to_numpy(float).T @ basis  # the outcome's first, then the residuals'
    df = effects.shape[1] - 1
    directions = np.vstack([np.eye(1, df + 1), rng.normal(size=(rotations, df + 1))])
    rotated = effects @ (directions / np.linalg.norm(directions, axis=1, keepdims=True)).T
    variances = ((effects**2).sum(axis=1, keepdims=True) - rotated**2) / df
    prior = variance_prior(variances[:, 0], df)
    t = rotated / np.sqrt(prior.shrink(variances, df))
    # z is a smooth function of t, and a table of it is far quicker than a value for each.
    knots = np.expm1(np.linspace(0, np.log1p(np.abs(t).max()), 1000))
    size = np.interp(np.abs(t), knots, normal_scores(knots, df + prior.df))
    members = membership(sets, proteins.columns)
    scores = {
        "roast_mean": members @ size,
        "roast_msq": members @ size**2,
        "roast_directional": np.abs(members @ np.copysign(size, t)),
        "romer_style": members @ size.argsort(axis=0).argsort(axis=0),
    }
    p_values = {
        name: permutation_p((score[:, 1:] >= score[:, :1] - TIE).sum(axis=1), rotations)
        for name, score in scores.items()
    }
    return sets[["set", "size"]].assign(**p_values)
