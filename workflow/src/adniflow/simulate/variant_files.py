"""Simulated variants as indexed VCFs, annotated as ANNOVAR and VEP would."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pysam
from scipy import sparse

from adniflow.simulate.design import Design
from adniflow.simulate.genome import make_carriers

_ANNOVAR = {
    "missense_variant": "nonsynonymous SNV",
    "stop_gained": "stopgain",
    "synonymous_variant": "synonymous SNV",
}


def called_variants(
    design: Design, cohort: str, is_case: np.ndarray, contigs: Sequence[str]
) -> tuple[pd.DataFrame, sparse.csc_array]:
    """Add variants that the filter must drop to those that qualify, and give each a place."""
    rng, n = design.rng(f"variants {cohort}"), len(is_case)
    variants, copies = make_carriers(design, cohort, is_case)
    variants = variants.assign(
        effect=np.where(variants["lof"], "stop_gained", "missense_variant"),
        frequency=np.where(
            rng.random(len(variants)) < 0.2, np.nan, rng.uniform(0, 0.005, len(variants))
        ),
        cadd=rng.uniform(20.5, 40, len(variants)),
    )
    genes = variants["gene"].unique()[:600]
    kind = np.arange(len(genes)) % 3  # common, harmless or synonymous
    decoys = pd.DataFrame(
        {
            "gene": genes,
            "effect": np.where(kind == 2, "synonymous_variant", "missense_variant"),
            "frequency": np.where(kind == 0, rng.uniform(0.1, 0.5, len(genes)), 0.008),
            "cadd": np.where(kind == 1, 8.0, 25.0),
        }
    )
    held = rng.binomial(2, decoys["frequency"], (n, len(genes))).astype(np.int8)
    variants = pd.concat([variants, decoys], ignore_index=True)
    gene = pd.factorize(variants["gene"], sort=True)[0]
    variants["contig"] = np.array(contigs)[gene % len(contigs)]
    variants["position"] = (
        10_000
        + 100_000 * (gene // len(contigs)) // (1 + gene.max() // 4000)
        + 30 * variants.groupby("gene").cumcount()
    )
    return variants.sort_values(["contig", "position"]), sparse.csc_array(
        sparse.hstack([copies, held])
    )


def write_annovar(variants: pd.DataFrame, path: str) -> None:
    columns = {
        "Chr": variants["contig"], "Start": variants["position"], "End": variants["position"],
        "Ref": "G", "Alt": "A", "Func.refGene": "exonic", "Gene.refGene": variants["gene"],
        "ExonicFunc.refGene": variants["effect"].map(_ANNOVAR),
        "ExAC_NFE": variants["frequency"].round(5), "CADD_phred": variants["cadd"].round(1),
    }  # fmt: skip
    pd.DataFrame(columns).to_csv(path, sep="\t", index=False, na_rep=".")


def write_vcf(
    variants: pd.DataFrame,
    copies: sparse.csc_array,
    samples: Sequence[str],
    path: str,
    *,
    vep: bool,
) -> None:
    """Write one contig: like ADSP's with VEP's annotation, or else like ADNI's with depths."""
    header = [
        "##fileformat=VCFv4.2",
        '##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">',
        '##FORMAT=<ID=DP,Number=1,Type=Integer,Description="Read depth">',
        '##FORMAT=<ID=GQ,Number=1,Type=Integer,Description="Genotype quality">',
        f"##contig=<ID={variants['contig'].iloc[0]},assembly={'GRCh38' if vep else 'b37'}>",
        "\t".join(["#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT", *samples]),
    ]
    if vep:
        fields = "Allele|Consequence|SYMBOL|ExAC_NFE_AF|CADD_PHRED"
        header.insert(
            1, f'##INFO=<ID=CSQ,Number=.,Type=String,Description="VEP. Format: {fields}">'
        )
    layout, call = ("GT", b"\t0/0") if vep else ("GT:DP:GQ", b"\t0/0:30:99")
    blank = np.tile(np.frombuffer(call, np.uint8), (len(samples), 1))
    with pysam.BGZFile(path, "wb", None) as file:
        file.write("\n".join(header).encode())
        for row in variants.itertuples():
            frequency = "" if np.isnan(row.frequency) else f"{row.frequency:.5f}"
            info = f"CSQ=A|{row.effect}|{row.gene}|{frequency}|{row.cadd:.1f}" if vep else "."
            calls, span = blank.copy(), slice(*copies.indptr[row.Index : row.Index + 2])
            calls[copies.indices[span], 3] = ord("1")
            calls[copies.indices[span][copies.data[span] > 1], 1] = ord("1")
            site = f"\n{row.contig}\t{row.position}\t.\tG\tA\t500\tPASS\t{info}\t{layout}"
            file.write(site.encode() + calls.tobytes())
        file.write(b"\n")
    pysam.tabix_index(path, preset="vcf", force=True)


def write_vcfs(
    variants: pd.DataFrame,
    copies: sparse.csc_array,
    samples: Sequence[str],
    paths: Sequence[str],
    *,
    vep: bool,
) -> None:
    for path, (_, rows) in zip(paths, variants.groupby("contig"), strict=True):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        write_vcf(rows, copies, samples, path, vep=vep)
