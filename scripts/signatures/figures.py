"""Draw the figures of analytes and of accuracy."""

from itertools import chain

from adniflow.jobs import logged
from adniflow.plotting.style import save_figures
from adniflow.signatures.accuracy_figures import accuracy_figures
from adniflow.signatures.figures import analyte_figures
from adniflow.signatures.tables import read_tables

with logged(snakemake.log[0]):
    analytes = read_tables(snakemake.input, "tests", "filter", "apoe")
    names = ("accuracy", "evaluations", "classifiers", "roc", "null", "stability")
    figures = chain(
        analyte_figures(analytes), accuracy_figures(read_tables(snakemake.input, *names))
    )
    save_figures(figures, snakemake.output[0], simulated=snakemake.params.simulated)
