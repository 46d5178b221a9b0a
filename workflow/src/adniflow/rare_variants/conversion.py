"""The paper's four models of conversion to dementia, for one gene."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from adniflow.rare_variants.cohorts import Sample
from adniflow.rare_variants.survival import fit_cox, kaplan_meier, log_rank
from adniflow.stats.design import encode

COLUMNS = [
    "model", "scores", "term", "n", "events", "also_tested", "hazard_ratio", "low", "high", "p",
    "concordance", "p_log_rank",
]  # fmt: skip
CURVE_COLUMNS = ["group", "n", "months", "at_risk", "survival"]
_FEWEST = 5  # the curve of a smaller group would show its members' own times
_Z = 1.959963984540054


def at_risk(sample: Sample) -> np.ndarray:
    """Return who was followed from a baseline without dementia, and has every covariate."""
    follow_up = sample.people.reindex(columns=["months", "event"])
    known = follow_up.notna().all(axis="columns") & sample.covariates.notna().all(axis="columns")
    return known.to_numpy()


def conversion_models(
    sample: Sample, carrier: np.ndarray, scores: Mapping[str, np.ndarray], ties: str
) -> pd.DataFrame:
    """Return a row per model and term. A score's hazard ratio is per SD."""
    rows: list[dict] = []
    everyone = at_risk(sample)
    for adjusted, model in enumerate(("carrier", "carrier + covariates")):
        rows += _terms(sample, everyone, model, None, carrier, ties, bool(adjusted))
    if rows:
        rows[0]["p_log_rank"] = log_rank(*_follow_up(sample, everyone), carrier[everyone])
    no_controls = everyone & (sample.outcome != 0)
    for name, score in scores.items():
        rows += _terms(sample, everyone, "score + covariates", name, score, ties)
        rows += _terms(sample, no_controls, "score + covariates, no controls", name, score, ties)
    return pd.DataFrame(rows, columns=COLUMNS)


def conversion_p(sample: Sample, score: np.ndarray, ties: str) -> float:
    """Return the p-value of a score over the covariates, or NaN without follow-up."""
    return next((row["p"] for row in _terms(sample, at_risk(sample), "", "", score, ties)), np.nan)


def carrier_curves(sample: Sample, carrier: np.ndarray) -> pd.DataFrame:
    """Return the Kaplan-Meier curves of carriers and non-carriers."""
    groups = {"carriers": at_risk(sample) & carrier, "non-carriers": at_risk(sample) & ~carrier}
    curves = [
        kaplan_meier(*_follow_up(sample, members)).assign(group=name, n=members.sum())
        for name, members in groups.items()
        if members.sum() >= _FEWEST
    ]
    return pd.concat(curves)[CURVE_COLUMNS] if curves else pd.DataFrame(columns=CURVE_COLUMNS)


def _follow_up(sample: Sample, who: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    months, event = sample.people.reindex(columns=["months", "event"])[who].to_numpy(float).T
    return months, event


def _terms(
    sample: Sample,
    who: np.ndarray,
    model: str,
    scores: str | None,
    values: np.ndarray,
    ties: str,
    adjusted: bool = True,
) -> Iterator[dict]:
    time, event = _follow_up(sample, who)
    if event.sum() < 2:
        return
    values = values[who].astype(float)
    terms = {"carrier": values} if scores is None else {"score": values / (values.std(ddof=1) or 1)}
    for name, covariate in sample.covariates[who].items() if adjusted else ():
        if not pd.api.types.is_numeric_dtype(covariate):
            terms |= {f"{name} {covariate.iloc[x.argmax()]}": x for x in encode(covariate).T}
        elif covariate.nunique() > 3:
            terms[f"{name}, per SD"] = encode(covariate)[:, 0]
        else:  # an indicator, or a count of alleles
            terms[name] = covariate.to_numpy(float)
    fit = fit_cox(time, event, np.column_stack(list(terms.values())), ties)
    counts = {"n": len(time), "events": event.sum(), "also_tested": sample.tested[who].sum()}
    for term, beta, se, p in zip(terms, fit.beta, fit.se, fit.p, strict=True):
        ratio, low, high = np.exp(np.clip(beta + np.array([0, -_Z, _Z]) * se, -700, 700))
        estimate = {"hazard_ratio": ratio, "low": low, "high": high, "p": p}
        yield {"model": model, "scores": scores, "term": term, **counts, **estimate} | {
            "concordance": fit.concordance
        }
