"""Fitting the logistic model of a signature that is to be saved."""

import numpy as np
import pandas as pd

from adniflow.signatures.classifiers import logistic_terms
from adniflow.signatures.features import Features, Sample
from adniflow.signatures.model import FORMAT, Model


def fit_model(sample: Sample, features: Features, logged: pd.Series, labels: Model) -> Model:
    """Fit on everyone in `sample`. The model holds means and coefficients, and no one's values.

    Log odds = intercept + the sum over terms of coefficient x (the signed sum of z-scores).
    """
    names, scaling = sample.panel.names, sample.panel.scaling()
    values = features.of(scaling.apply(sample.panel.values, 1)).T
    intercept, coefficients = logistic_terms(values, sample.is_case)
    analytes = {
        names[j]: {"log10": bool(logged[names[j]]), "mean": scaling.mean[j], "sd": scaling.sd[j]}
        for j in features.analytes
    }
    terms = [
        {"feature": name, "signs": {names[j]: features.sign, names[i]: 1}, "coefficient": weight}
        for name, i, j, weight in zip(
            features.names(names), features.first, features.second, coefficients, strict=True
        )
    ]
    sizes = np.bincount(sample.is_case).tolist()
    fitted = {"analytes": analytes, "terms": terms, "intercept": intercept}
    return {"format": FORMAT, **labels, "controls": sizes[0], "cases": sizes[1], **fitted}
