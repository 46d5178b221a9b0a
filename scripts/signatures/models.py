"""Save each family's signature with its logistic model."""

from adniflow.jobs import logged
from adniflow.signatures.contrasts import Study
from adniflow.signatures.fitting import fit_model
from adniflow.signatures.model import write_model
from adniflow.signatures.tables import members_of, read_tables

with logged(snakemake.log[0]):
    study = Study.read(snakemake.input, snakemake.params.seed)
    contrast = study.to_save(snakemake.params.contrast)
    members = read_tables(snakemake.input, "members")["members"]
    is_log = study.analytes["logged"] & snakemake.params.takes_logs
    for family, path in snakemake.output.items():
        features = members_of(members, study.names, contrast.name, family)
        labels = {"contrast": contrast.name, "features": family}
        labels["simulated"] = snakemake.params.simulated
        write_model(fit_model(contrast.sample, features, is_log, labels), path)
