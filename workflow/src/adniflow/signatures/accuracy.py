"""Joining the shards into the tables of accuracy."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from adniflow.signatures.contrasts import Study
from adniflow.signatures.scores import matthews
from adniflow.signatures.tables import KEY
from adniflow.stats.multiplicity import TIE, benjamini_hochberg, permutation_p

_LABELS = ["item", "sample", "protocol", "tested"]


def gather(shards: Iterable[Mapping[int, Mapping[str, pd.DataFrame]]]) -> dict[str, pd.DataFrame]:
    """Stack the evaluations' tables in their first order. Only `evaluations` keeps every label."""
    done = {position: tables for shard in shards for position, tables in shard.items()}
    ordered, joined = [done[position] for position in sorted(done)], {}
    for name in {name for tables in ordered for name in tables}:
        table = pd.concat([tables[name] for tables in ordered if name in tables], ignore_index=True)
        joined[name] = table if name == "evaluations" else table.drop(columns=_LABELS)
    return joined


def permutation_tests(
    study: Study, families: Sequence[str], counts: NDArray[np.int64]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return each signature's test, and the main contrast's MCC under every shuffle.

    `p_fwer` compares with the best of a contrast's signatures under each shuffle.
    """
    rows, nulls = [], []
    for people, own in zip(study.contrasts, counts, strict=True):
        cases, controls = people.is_case.sum(), (~people.is_case).sum()
        mcc = matthews(own[..., 0], own[..., 1], cases, controls)
        best = mcc[..., 1:].max(axis=(0, 1))
        for family, by_variant in zip(families, mcc, strict=True):
            for contrast, row in zip(study.with_and_without_apoe(people), by_variant, strict=True):
                key, found, null = {"contrast": contrast.name, "features": family}, row[0], row[1:]
                p, p_fwer = permutation_p((np.array([null, best]) >= found - TIE).sum(1), len(null))
                summary = {"null_mean": null.mean(), "null_95": np.quantile(null, 0.95)}
                rows.append(key | {"p": p, "p_fwer": p_fwer, "mcc_tested": found} | summary)
                if contrast is study.main:
                    nulls.append(pd.DataFrame(key | {"mcc": null}))
    tests = pd.DataFrame(rows)
    tests.insert(4, "q", benjamini_hochberg(tests["p"]))
    return tests, pd.concat(nulls)


def accuracy_table(evaluations: pd.DataFrame, tests: pd.DataFrame) -> pd.DataFrame:
    """One row per signature, with the headline columns first."""
    table = evaluations.drop(columns=_LABELS).merge(tests, on=KEY, validate="1:1")
    first = [*KEY, "mcc_published", "mcc_nested", "mcc_low", "mcc_high", "p", "p_fwer", "q"]
    return table[[*first, *table.columns.drop(first)]]
