"""Test every gene's neighbourhood against outcomes drawn from the null model."""

from adniflow.jobs import logged
from adniflow.rare_variants.cohorts import read_samples, stack
from adniflow.rare_variants.permutation import NetworkTest, both_tests, null_draws
from adniflow.rare_variants.scoring import Marked
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    params, tables = snakemake.params, {}
    draws = null_draws(params.seed, params.settings["permutations"])
    samples = read_samples(params.cohorts, snakemake.input)
    for sample, path in zip(samples, snakemake.output.calibration, strict=True):
        marked = Marked.read(sample.paths["marked"])
        test = NetworkTest.of(marked, sample, params.settings["alpha"])
        tables[sample.name], calibration = both_tests(test, marked.network.genes, draws)
        calibration.write(path)
    write_result(stack(tables), snakemake.output.network_test)
