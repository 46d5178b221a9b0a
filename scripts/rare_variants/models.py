"""Test every gene's score, choose the genes to follow up, and fit their models."""

from adniflow.jobs import logged
from adniflow.rare_variants.cohorts import read_samples, stack
from adniflow.rare_variants.followed import follow, gene_facts, listed_genes, model_tables
from adniflow.rare_variants.scoring import Marked
from adniflow.tables.results import read_result, write_result

with logged(snakemake.log[0]):
    settings, tables = snakemake.params.settings, {}
    results = [read_result(snakemake.input[n]) for n in ("published", "validated", "network_test")]
    for sample in read_samples(snakemake.params.cohorts, snakemake.input):
        marked = Marked.read(sample.paths["marked"])
        facts = gene_facts(marked.network, *map(sample.rows_of, results))
        followed = follow(facts, marked.network, settings)
        tables[sample.name] = model_tables(sample, marked, followed, settings)
        tables[sample.name]["listed"] = listed_genes(facts, settings)
    for name, path in snakemake.output.items():
        write_result(stack({cohort: own[name] for cohort, own in tables.items()}), path)
