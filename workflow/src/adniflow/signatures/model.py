"""A signature with one logistic model, as plain JSON, and scoring other people with it."""

import json
from pathlib import Path
from typing import Any

import jsonschema
import numpy as np
import pandas as pd

from adniflow.signatures.scores import accuracy, intervals
from adniflow.stats.draws import generator
from adniflow.tables.errors import InputError
from adniflow.tables.files import read_text

Model = dict[str, Any]
FORMAT = "adniflow signature 1"


def _record(**properties: Any) -> dict[str, Any]:
    return {"type": "object", "required": list(properties), "properties": properties}


_NUMBER, _TEXT = {"type": "number"}, {"type": "string"}
_SCHEMA = _record(
    format={"const": FORMAT},
    contrast=_TEXT,
    features=_TEXT,
    simulated={"type": "boolean"},
    intercept=_NUMBER,
    analytes={
        "type": "object",
        "additionalProperties": _record(
            log10={"type": "boolean"}, mean=_NUMBER, sd=_NUMBER | {"exclusiveMinimum": 0}
        ),
    },
    terms={
        "type": "array",
        "items": _record(
            coefficient=_NUMBER, signs={"type": "object", "additionalProperties": _NUMBER}
        ),
    },
)


def write_model(model: Model, path: str | Path) -> None:
    Path(path).write_text(json.dumps(model, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def read_model(path: str | Path) -> Model:
    cure = "Give a file from results/signatures/models/"
    try:
        model = json.loads(read_text(path), parse_constant=str)  # NaN is not a number
        jsonschema.validate(model, _SCHEMA)
    except json.JSONDecodeError as error:
        raise InputError(path, "it is not JSON", cure, place=f"line {error.lineno}") from None
    except jsonschema.ValidationError as error:
        problem = "it is not a saved signature"
        if error.validator == "required":
            problem += f" ({error.message})"
        raise InputError(path, problem, cure, place=".".join(map(str, error.path))) from None
    if any(name not in model["analytes"] for term in model["terms"] for name in term["signs"]):
        raise InputError(path, "a term uses an analyte that has no scaling", cure, place="terms")
    return model


def score(model: Model, analytes: pd.DataFrame, *, rescale: bool = False) -> pd.DataFrame:
    """Return each person's `log_odds`, `probability`, `called` and number of `missing` analytes.

    `analytes` is people x analytes, logged as in the model. A gap counts as the mean, and someone
    with nothing but gaps has no score. `rescale` z-scores on these people, for another assay.
    """
    values = analytes[list(model["analytes"])]
    scaling = pd.DataFrame(model["analytes"], index=["mean", "sd"], dtype=float)
    mean, sd = (values.mean(), values.std()) if rescale else scaling.to_numpy()
    z = ((values - mean) / sd).fillna(0)
    odds = pd.Series(float(model["intercept"]), analytes.index)
    for term in model["terms"]:
        odds += term["coefficient"] * sum(sign * z[name] for name, sign in term["signs"].items())
    missing = values.isna().sum(axis=1)
    odds = odds.mask((missing > 0) & (missing == values.shape[1]))
    return pd.DataFrame(
        {
            "log_odds": odds,
            "probability": (1 + np.tanh(odds / 2)) / 2,
            "called": (odds > 0).astype(float).where(odds.notna()),
            "missing": missing,
        }
    )


def score_summary(
    model: Model, scores: pd.DataFrame, outcome: pd.Series, seed: int
) -> pd.DataFrame:
    """One row of counts and, where `outcome` (1 = case) has both classes, of accuracy."""
    row = {key: model[key] for key in ("contrast", "features", "simulated")}
    row |= {"scored": scores["called"].count(), "called_case": scores["called"].sum()}
    known = outcome.notna() & scores["called"].notna()
    is_case, odds = outcome[known].to_numpy(bool), scores["log_odds"][known].to_numpy()
    row |= {"controls": (~is_case).sum(), "cases": is_case.sum()}
    if row["controls"] and row["cases"]:
        measures = accuracy(is_case, odds[None] > 0, odds, np.ones(len(odds)))
        row |= {name: values[0] for name, values in measures.items()}
        row |= intervals(is_case, odds[None] > 0, odds, generator(seed, "signature intervals"))
    return pd.DataFrame([row])
