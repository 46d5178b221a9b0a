"""The main-effect test in humans and in mice, on the proteins that both have."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import pandas as pd

from adniflow.enrichment.effects import validated_proteins
from adniflow.enrichment.nulls import Block, StoredNull, null_blocks
from adniflow.enrichment.proteins import MAIN, ProteinTest, tests_of
from adniflow.enrichment.sets import published_sets, validated_sets
from adniflow.stats.draws import Draws
from adniflow.tables.tidy import Cohort


def mouse_paths(files: Mapping[str, str]) -> dict[str, str]:
    """Pick the mice's tidy tables from a job's files, where the plain names are the humans'."""
    return {name: files[f"mouse_{name}"] for name in ("people", "covariates", "features")}


def species_tests(humans: Cohort, mice: Cohort) -> dict[str, ProteinTest]:
    """Return each species' test. Mice have no APOE genotype, so humans are not adjusted for it."""
    covariates = [name for name in humans.covariates if not name.casefold().startswith("apoe")]
    humans = replace(
        humans,
        covariates=humans.covariates[covariates],
        features=humans.features[mice.features.columns],
    )
    cohorts = {"human": humans, "mouse": mice}
    return {name: tests_of(cohort, [MAIN], "published")[0] for name, cohort in cohorts.items()}


def species_blocks(tests: Mapping[str, ProteinTest], draws: Mapping[str, Draws]) -> Iterator[Block]:
    """Yield the null of each species under both standings' `draws`."""
    for name, test in tests.items():
        yield from null_blocks({f"published {name}": test}, draws["published"])
        yield from null_blocks({f"validated {name}": test.validated()}, draws["validated"])


def compare_species(
    tests: Mapping[str, ProteinTest], sets: pd.DataFrame, shards: Sequence[str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return a table of sets and one of proteins, with each species' results side by side."""
    by_set = sets[["set", "size"]]
    by_protein = pd.DataFrame({"protein": tests["mouse"].proteins.columns})
    for name, test in tests.items():
        observed, null = test.observed(), StoredNull(shards, f"validated {name}")
        published = published_sets(sets, observed, StoredNull(shards, f"published {name}"))
        validated = validated_sets(sets, observed, null).rename(columns={"p": "p_validated"})
        both = published[["score", "p", "separated"]].join(
            validated[["p_validated", "q", "p_fwer"]]
        )
        by_set = by_set.join(both.add_suffix(f"_{name}"))
        proteins = validated_proteins(test, observed, null).drop(columns=["test", "protein"])
        by_protein = by_protein.join(proteins.add_suffix(f"_{name}"))
    by_set = by_set.assign(members=sets["members"])
    return by_set.sort_values(["p_human", "p_mouse"]), by_protein
