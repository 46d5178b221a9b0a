"""Select and evaluate a signature of each family."""

import pandas as pd

from adniflow.jobs import logged
from adniflow.signatures.classifiers import cross_validate
from adniflow.signatures.selection import select_signature
from adniflow.tables.results import write_result
from adniflow.tables.tidy import Cohort

with logged(snakemake.log[0]):
    cohort = Cohort.read(snakemake.input)
    groups = cohort.people["group"]
    case = "case" if (groups == "case").any() else "progressor"
    cohort = cohort.select(groups.isin(["control", case]))
    outcome = cohort.people["group"] == case
    tables = {"filter": {}, "signatures": {}, "accuracy": {}}
    for family in ("analytes", "differences", "sums"):
        signature = select_signature(cohort.features, outcome, family, snakemake.params.top_pairs)
        key = f"control_vs_{case}", family
        tables["filter"][key] = signature.passing
        tables["signatures"][key] = pd.DataFrame([signature.summary()])
        tables["accuracy"][key] = cross_validate(signature.values, outcome, snakemake.params.seed)
    for name, parts in tables.items():
        labels = ["contrast", "features"]
        write_result(pd.concat(parts, names=labels).reset_index(labels), snakemake.output[name])
