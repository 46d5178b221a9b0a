"""Annotating within the workflow, from public files that the user names."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import pysam
from pysam import bcftools

from adniflow.sources.variants.alleles import Annotated, build_in, other_style, trimmed
from adniflow.sources.variants.vcf import Vcf, write_sites
from adniflow.tables.errors import InputError
from adniflow.tables.files import open_bytes


def add_consequences(vcf: Vcf, gff3: str, fasta: str, scratch: Path) -> str:
    """Run bcftools csq on the sites of `vcf`, and return the path of its output."""
    sites, output, genome = (
        scratch / "sites.vcf",
        scratch / "sites.csq.vcf",
        scratch / Path(fasta).name,
    )
    for ending in ("", ".fai", ".gzi"):  # a missing index is then built here, not beside the input
        if Path(fasta + ending).exists():
            Path(f"{genome}{ending}").symlink_to(Path(fasta + ending).resolve())
    write_sites(vcf, sites)
    _check_genome(Vcf.open(str(sites)), genome, vcf.path, fasta, gff3)
    try:
        options = ["--local-csq", "--force", "-f", str(genome), "-g", gff3, "-o", str(output)]
        bcftools.csq(*options, str(sites), catch_stdout=False)
    except pysam.SamtoolsError as error:
        problem = f"bcftools csq could not use it ({str(error)[-200:]})"
        raise InputError(gff3, problem, "Give Ensembl's GFF3 for this build") from None
    return str(output)


def _check_genome(sites: Vcf, genome: Path, source: str, fasta: str, gff3: str) -> None:
    try:
        bases = pysam.FastaFile(str(genome))
    except OSError:
        raise InputError(fasta, "it cannot be indexed", "Unzip it, or pack it with bgzip") from None
    first = [(contig, int(at), ref) for contig, at, _, ref, *_ in islice(sites.sites(), 1000)]
    with open_bytes(gff3) as stream:
        modelled = {line.partition(b"\t")[0].decode() for line in stream if b"\tgene\t" in line}
    for path, contigs in ((fasta, set(bases.references)), (gff3, modelled)):
        if first and first[0][0] not in contigs and other_style(first[0][0]) in contigs:
            problem = (
                f"it calls a contig '{other_style(first[0][0])}' where {source} has '{first[0][0]}'"
            )
            raise InputError(path, problem, "Use files that name contigs alike")
    wrong = sum(
        contig not in bases or bases.fetch(contig, at - 1, at - 1 + len(ref)).upper() != ref
        for contig, at, ref in first
    )
    if wrong > 0.05 * len(first):
        problem = (
            f"it disagrees with {wrong} of the first {len(first)} reference alleles of {source}"
        )
        raise InputError(fasta, problem, "Use the genome build on which the variants were called")


class Lookup:
    """Scores of alleles from indexed tables: CADD's, or the sites VCFs of ExAC or gnomAD."""

    def __init__(self, paths: Sequence[str], build: str | None) -> None:
        self._by_contig: dict[str, list[tuple[pysam.TabixFile, str]]] = {}
        for path in paths:
            try:
                table = pysam.TabixFile(
                    path, index=f"{path}.csi" if Path(f"{path}.csi").exists() else None
                )
            except OSError:
                raise InputError(path, "it has no index", "Put its .tbi file beside it") from None
            told = [
                line for line in table.header if line.startswith(("##contig", "##CADD", "## CADD"))
            ]
            if build and build_in(" ".join(told)) not in (None, build):
                raise InputError(
                    path, f"its genome build is not {build}", "Use the variants' build"
                )
            for contig in table.contigs:  # CADD never writes "chr", whatever the build
                for name in (contig, other_style(contig)):
                    self._by_contig.setdefault(name, []).append((table, contig))

    def cadd(self, allele: Annotated) -> float | None:
        for row in self._near(allele):
            if trimmed(int(row[1]), row[2], row[3]) == allele.key:
                return float(row[-1])
        return None

    def frequency(self, allele: Annotated) -> float | None:
        """Return the frequency among non-Finnish Europeans."""
        for row in self._near(allele):
            for at, alt in enumerate(row[4].split(",")):
                if trimmed(int(row[1]), row[3], alt) == allele.key:
                    info = dict(field.partition("=")[::2] for field in row[7].casefold().split(";"))
                    if "ac_nfe" in info and int(info.get("an_nfe", 0)):
                        return int(info["ac_nfe"].split(",")[at]) / int(info["an_nfe"])
                    if "af_nfe" in info and (value := info["af_nfe"].split(",")[at]) != ".":
                        return float(value)
        return None

    def _near(self, allele: Annotated) -> Iterator[list[str]]:
        for table, contig in self._by_contig.get(allele.contig, []):
            for line in table.fetch(contig, max(allele.key[0] - 2, 0), allele.key[0]):
                yield line.split("\t")
