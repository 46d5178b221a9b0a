"""Cut the network down to each cohort's genes, and mark their carriers."""

import pandas as pd

from adniflow.jobs import logged
from adniflow.rare_variants.burden import Burden
from adniflow.rare_variants.cohorts import read_samples, stack
from adniflow.rare_variants.scoring import Marked
from adniflow.tables.errors import InputError
from adniflow.tables.genetics import EdgeList, Genotypes
from adniflow.tables.results import write_result

with logged(snakemake.log[0]):
    params, edges = snakemake.params, EdgeList.read(snakemake.input.network)
    samples, summaries, degrees = read_samples(params.cohorts, snakemake.input), {}, {}
    for sample, path in zip(samples, snakemake.output.marked, strict=True):
        genotypes = Genotypes.read(sample.paths)
        marked = Marked.of(Burden.of(genotypes), edges, params.settings, params.seed)
        if not marked.network.degree.any():
            problem = f"no edge joins two genes of cohort {sample.name}"
            cure = (
                "Use one kind of gene id in both, or set `gene_ids`; check `pathway` if it is set"
            )
            raise InputError(params.settings["network"], problem, cure)
        marked.write(path)
        variants = genotypes.variants.query("main")["variant"].nunique() or None
        summaries[sample.name] = pd.DataFrame([{"variants": variants, **marked.describe()}])
        degrees[sample.name] = pd.DataFrame(
            {"gene": marked.network.genes, "degree": marked.network.degree}
        )
    write_result(stack(summaries), snakemake.output.networks)
    write_result(stack(degrees), snakemake.output.degrees)
