"""Invented tables of any size, each with the config that runs its study."""

import numpy as np
import pandas as pd


def _table(path, people, features, **columns):
    """Noise with one shared factor; the first five features are higher in cases."""
    rng, is_case = np.random.default_rng(0), np.arange(people) % 2
    values = rng.normal(size=(people, features)) + 0.4 * rng.normal(size=(people, 1))
    values[:, :5] += 0.7 * is_case[:, None]
    about = {"dx": is_case, "age": rng.normal(size=people), "sex": rng.integers(0, 2, people)}
    about |= {"apoe4": rng.integers(0, 2, people), **columns}
    table = pd.DataFrame(about).join(pd.DataFrame(values).add_prefix("G"))
    table.rename_axis("id").round(4).to_csv(path / "table.csv")
    return {"table": "table.csv", "covariates": ["age", "sex", "apoe4"]}


def enrichment(folder, people, features, permutations):
    rng = np.random.default_rng(1)
    sets = [rng.choice(features, rng.integers(5, 30), replace=False) for _ in range(4 * features)]
    lines = ["\t".join([f"S{i}", "na", *map("G{}".format, genes)]) for i, genes in enumerate(sets)]
    (folder / "sets.gmt").write_text("\n".join(lines))
    settings = {"gene_sets": ["sets.gmt"], "permutations": permutations}
    return _table(folder, people, features) | settings | {"validated_permutations": permutations}


def rare_variants(folder, people, features, permutations):
    rng = np.random.default_rng(1)
    counts = pd.DataFrame(rng.random((people, features), np.float32) < 0.01).add_prefix("G")
    counts.astype(np.int8).rename_axis("id").to_csv(folder / "burden.csv")
    edges = np.char.add("G", rng.integers(0, features, (11 * features, 2)).astype(str))
    np.savetxt(folder / "edges.tsv", edges, "%s", "\t")
    settings = {"burden": "burden.csv", "network": "edges.tsv", "permutations": permutations}
    return _table(folder, people, 5) | settings


def coexpression(folder, people, features, permutations):
    table = _table(folder, people, features, stage=np.arange(people) // 2 % 4)
    return table | {"stages": [0, 1, 2, 3], "ignore": ["dx"], "permutations": permutations}


def signatures(folder, people, features, permutations):
    settings = {"log": False, "families": ["analytes", "differences"], "permutations": permutations}
    return _table(folder, people, features) | settings
