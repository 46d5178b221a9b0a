"""The simulated cohort as a user's own tables."""

from pathlib import Path

import numpy as np
import pandas as pd

from adniflow.simulate.design import Design
from adniflow.simulate.genome import make_carriers, make_network
from adniflow.simulate.panels import blood_expression, csf_proteins, plasma_analytes
from adniflow.simulate.people import make_people


def write_tables(design: Design, folder: Path) -> None:
    people = make_people(design)
    people["apoe4"] = people["apoe"].str.contains("4").astype(int)
    names = [f"SIMC{i:03}" for i in range(design.scale.proteins)]
    chosen = people[people["csf"]]
    values, sets = csf_proteins(design, chosen, names)
    chosen[["baseline", "age", "sex", "apoe4"]].join(values).to_csv(folder / "csf.csv")
    lines = ["\t".join([name, "simulated", *genes]) + "\n" for name, genes in sets.items()]
    (folder / "csf_sets.gmt").write_text("".join(lines))
    chosen = people[people["plasma"] & (people["baseline"] != "AD")]
    values = 10 ** plasma_analytes(design, chosen)["bl"]
    chosen[["latest", "age", "sex", "apoe"]].join(values).to_csv(folder / "plasma.csv")
    chosen = people[people["phase"] == "ADNI2"]
    values = blood_expression(
        design, chosen, [f"SIME{i:03}" for i in range(design.scale.pathway_genes)]
    )
    chosen[["entry_group", "age", "sex"]].join(values).to_csv(folder / "expression.csv")
    chosen = people[people["genome"]]
    chosen[["latest", "age", "sex"]].to_csv(folder / "people.csv")
    variants, copies = make_carriers(design, "adni", np.asarray(chosen["latest"] == "AD"))
    counts = pd.DataFrame(copies.toarray().T).groupby(variants["gene"]).sum().T
    counts.set_axis(chosen.index).to_csv(folder / "burden.csv")
    edges = make_network(design, "hippocampus")
    columns = {"a": edges.genes[edges.first], "b": edges.genes[edges.second], "w": edges.weight}
    pd.DataFrame(columns).to_csv(folder / "hippocampus.tsv", sep="\t", header=False, index=False)
