"""Draw the accuracies."""

from adniflow.jobs import logged
from adniflow.plotting.style import save_figures
from adniflow.signatures.figures import accuracy_by_classifier
from adniflow.tables.results import read_result

with logged(snakemake.log[0]):
    figure = accuracy_by_classifier(read_result(snakemake.input.accuracy))
    save_figures([("accuracy", figure)], snakemake.output[0], simulated=snakemake.params.simulated)
