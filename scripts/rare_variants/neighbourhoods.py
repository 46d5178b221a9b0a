"""Test what lies around the followed genes, and look them up in brain."""

import numpy as np

from adniflow.jobs import logged
from adniflow.rare_variants import neighbourhoods as around
from adniflow.rare_variants.cohorts import read_samples, stack
from adniflow.rare_variants.expression import followed_in_brain
from adniflow.rare_variants.scoring import Marked
from adniflow.rare_variants.skat import SetTests, gene_columns
from adniflow.stats.draws import Draws
from adniflow.tables.gene_sets import sets_from_table
from adniflow.tables.genetics import Genotypes
from adniflow.tables.results import read_result, write_result

with logged(snakemake.log[0]):
    params, files = snakemake.params, snakemake.input
    radius, followed = params.settings["radius"], read_result(files.followed)
    sets = sets_from_table(read_result(files.sets)) if files.sets else {}
    draws = Draws(params.seed, "random genes", range(params.settings["random_sets"]))
    networks, tests, egos, enriched = {}, {}, {}, {}
    for sample in read_samples(params.cohorts, files):
        name, own, genotypes = sample.name, sample.rows_of(followed), Genotypes.read(sample.paths)
        networks[name] = network = Marked.read(sample.paths["marked"]).network
        skat = SetTests.of(genotypes, sample, params.settings["skat"], params.seed)
        tests[name] = around.neighbourhood_tests(skat, gene_columns(genotypes), network, own)
        egos[name] = around.ego_networks(network, own, followed["gene"], radius)
        enriched[name] = around.neighbourhood_sets(network, own, sets, radius, draws)
    tables = {"neighbourhoods": stack(tests), "egos": stack(egos), "sets": stack(enriched)}
    tables["proximity"] = around.proximity(networks, followed, radius)
    genes = np.concatenate([network.genes for network in networks.values()])
    fits = read_result(files.brain, text=["dataset"])
    tables["brain"], tables["brain_random"] = followed_in_brain(fits, followed, genes, draws)
    for name, path in snakemake.output.items():
        write_result(tables[name], path)
