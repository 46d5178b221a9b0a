"""The paper's selections: each on everyone in its contrast."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from adniflow.signatures.contrasts import WITHOUT_APOE, Contrast, Study
from adniflow.signatures.selection import Method, Problem, Signature, treat
from adniflow.signatures.tables import labelled

TREATMENTS = ("cap", "prune", "fixed")
_OTHER_CONTRASTS_SHARE = 20  # of the node budget: there are many, and no headline rests on them


def select_all(study: Study, settings: Mapping[str, Any]) -> dict[str, pd.DataFrame]:
    """Return `filter`, `signatures`, `members`, `treatments` and (private) `inseparable`."""
    tables: dict[str, dict[Any, pd.DataFrame]] = defaultdict(dict)
    for people in study.contrasts:
        method = Method.of(settings)
        if people is not study.main:
            method = replace(method, nodes=method.nodes // _OTHER_CONTRASTS_SHARE)
        for family in settings["families"]:
            size, before = settings["fixed_size"], None
            for contrast in study.with_and_without_apoe(people):
                problem, key = (
                    Problem(contrast.sample, family, method, before),
                    (contrast.name, family),
                )
                signature = treat(problem, _treatment(problem, contrast, settings), size)
                for name, table in _describe(signature, contrast, study).items():
                    tables[name][key] = table
                tables["filter"][key] = problem.ranking()
                if family == "analytes" and len(signature.inseparable):
                    rows = [treat(problem, treatment, size).summary() for treatment in TREATMENTS]
                    tables["treatments"][key] = pd.DataFrame(rows)
                # As in the paper, a set of fixed size without APOE is as large as the one with it.
                size, before = size or len(signature.features), problem
    joined = {name: labelled(parts) for name, parts in tables.items()}
    return {"treatments": joined["signatures"].iloc[:0]} | joined


def _treatment(problem: Problem, contrast: Contrast, settings: Mapping[str, Any]) -> str:
    """Unless told otherwise, treat inseparable pairs as the paper did where it met them."""
    if settings["inseparable"] != "paper":
        return settings["inseparable"]
    if problem.family != "analytes" or not len(problem.inseparable()):
        return "cap"
    if contrast.name == "control_vs_progressor" + WITHOUT_APOE:
        return "fixed"
    return "prune" if contrast.name.removesuffix(WITHOUT_APOE) == "control_vs_ad" else "cap"


def _describe(signature: Signature, contrast: Contrast, study: Study) -> dict[str, pd.DataFrame]:
    features, ids = signature.features, study.people.index[contrast.rows]
    sizes = {"controls": (~contrast.is_case).sum(), "cases": contrast.is_case.sum()}
    pairs = signature.inseparable
    return {
        "signatures": pd.DataFrame([sizes | signature.summary()]),
        "members": pd.DataFrame(
            {
                "feature": signature.members,
                "first": study.names[features.first],
                "second": study.names[features.second] if features.sign else None,
            }
        ),
        "inseparable": pd.DataFrame({"id": ids[pairs[:, 0]], "other_id": ids[pairs[:, 1]]}),
    }
