"""Describe the groups, and test one analyte at a time."""

from adniflow.jobs import logged
from adniflow.signatures import univariate
from adniflow.signatures.contrasts import Study
from adniflow.signatures.tables import read_tables
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    study = Study.read(snakemake.input, snakemake.params.seed)
    study.to_save(snakemake.params.saved)  # a wrong name should fail before the long steps
    detection = read_tables(snakemake.input, "detection")["detection"]
    means, tests = univariate.apoe_by_genotype(study)
    write_result(univariate.describe_groups(study), snakemake.output.demographics)
    write_result(univariate.compare_groups(study), snakemake.output.group_tests)
    write_result(univariate.undetectable(detection), snakemake.output.undetectable)
    write_result(univariate.analyte_tests(study), snakemake.output.tests)
    write_result(means, snakemake.output.apoe)
    write_result(tests, snakemake.output.apoe_tests)
