"""Annotation within the workflow, on an invented genome with one gene: ATG, 30 x TGG, TAA."""

import pysam
import pytest

from adniflow.sources.variants.carriers import read_carriers
from adniflow.sources.variants.sites import qualifying_sites
from adniflow.tables.errors import InputError

GENOME = "C" * 100 + "ATG" + "TGG" * 30 + "TAA" + "C" * 100
COLUMNS = "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO"
CALLS = [  # position, ref, alts, genotype
    (50, "C", "T", "0/1"),  # outside the gene
    (104, "T", "C", "0/1"),  # missense
    (109, "G", "A,C", "1/2"),  # stop; missense
    (113, "T", "C", "0/1"),  # missense, but common
    (122, "T", "C", "0/1"),  # missense, but harmless
    (130, "GT", "G", "1/1"),  # frameshift
]


def indexed(path, lines, **layout):
    path.write_text("\n".join(lines) + "\n")
    return pysam.tabix_index(str(path), **layout)


@pytest.fixture
def files(tmp_path):
    (tmp_path / "genome.fa").write_text(f">7\n{GENOME}\n")
    features = [
        ("gene", ".", "ID=gene:G1;Name=TOY;biotype=protein_coding"),
        ("mRNA", ".", "ID=transcript:T1;Parent=gene:G1;biotype=protein_coding"),
        ("exon", ".", "Parent=transcript:T1"),
        ("CDS", "0", "Parent=transcript:T1"),
    ]
    (tmp_path / "genes.gff3").write_text(
        "".join(
            f"7\t.\t{kind}\t101\t196\t.\t+\t{phase}\t{about}\n" for kind, phase, about in features
        )
    )
    header = [
        "##fileformat=VCFv4.2",
        "##contig=<ID=7>",
        '##FORMAT=<ID=GT,Number=1,Type=String,Description="">',
    ]
    records = [f"7\t{at}\t.\t{ref}\t{alts}\t.\t.\t.\tGT\t{call}" for at, ref, alts, call in CALLS]
    (tmp_path / "calls.vcf").write_text(
        "\n".join([*header, f"{COLUMNS}\tFORMAT\tP1", *records, ""])
    )
    scores = [
        f"7\t{at}\t{ref}\t{alt}\t0\t{5 if at == 122 else 30}"
        for at, ref, alts, _ in CALLS[:-1]
        for alt in alts.split(",")
    ]
    exac = [COLUMNS, "7\t113\t.\tT\tA,C\t.\t.\tAC_NFE=1,200;AN_NFE=1000"]
    return {
        "gff3": str(tmp_path / "genes.gff3"),
        "fasta": str(tmp_path / "genome.fa"),
        "cadd": [indexed(tmp_path / "cadd.tsv", scores, seq_col=0, start_col=1, end_col=1)],
        "frequencies": [indexed(tmp_path / "exac.vcf", exac, preset="vcf")],
    }


def test_consequences_scores_and_frequencies_are_joined(files, tmp_path):
    before, vcf = set(tmp_path.iterdir()), str(tmp_path / "calls.vcf")
    carriers = read_carriers(vcf, [qualifying_sites(vcf, files, tmp_path)])
    assert [row[1:] for row in carriers.variants] == [
        ("7:104:T:C", "TOY", "main"),
        ("7:109:G:A", "TOY", "lof"),
        ("7:109:G:C", "TOY", "main"),
        ("7:130:GT:G", "TOY", "lof"),
    ]
    assert carriers.copies.toarray().tolist() == [[1, 1, 1, 2]]
    assert set(tmp_path.iterdir()) == before


@pytest.mark.parametrize(
    ("genome", "message"),
    [(f">7\nA{GENOME}\n", "genome build"), (f">chr7\n{GENOME}\n", "name contigs alike")],
)
def test_another_genome_is_an_error(genome, message, files, tmp_path):
    (tmp_path / "genome.fa").write_text(genome)
    with pytest.raises(InputError, match=message):
        qualifying_sites(str(tmp_path / "calls.vcf"), files, tmp_path)
