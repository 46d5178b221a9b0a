"""Plant effects around each cohort's own hubs, and count how often they are found."""

from adniflow.jobs import logged
from adniflow.rare_variants.cohorts import read_samples, stack
from adniflow.rare_variants.permutation import Calibration, NetworkTest
from adniflow.rare_variants.power import power_curve
from adniflow.rare_variants.scoring import Marked
from adniflow.stats.draws import Draws
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    params, tables = snakemake.params, {}
    power = params.settings["power"]
    draws = Draws(params.seed, "power", range(power["replicates"]))
    for sample in read_samples(params.cohorts, snakemake.input):
        marked = Marked.read(sample.paths["marked"])
        test = NetworkTest.of(marked, sample, params.settings["alpha"])
        null = Calibration.read(sample.paths["calibration"])
        tables[sample.name] = power_curve(test, null, marked.network, power["odds_ratios"], draws)
    write_result(stack(tables), snakemake.output.power)
