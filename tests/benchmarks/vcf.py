"""Reading qualifying carriers from an indexed whole-genome VCF."""

import subprocess
from functools import partial

import cyvcf2
import numpy as np
import pysam

from adniflow.sources.variants.carriers import read_carriers
from adniflow.sources.variants.sites import Sites
from tests.benchmarks.harness import Row, children_seconds, debian_program, timed

SAMPLES, LENGTH = 808, 3_000_000


def write_genome(path, rng):
    """A record every 70 bases, with uneven depths so that it packs no better than real data."""
    header = ["##fileformat=VCFv4.2", "##contig=<ID=1>"]
    for name, number, kind in (
        ("GT", 1, "String"),
        ("AD", "R", "Integer"),
        ("DP", 1, "Integer"),
        ("GQ", 1, "Integer"),
    ):
        header.append(f'##FORMAT=<ID={name},Number={number},Type={kind},Description="">')
    header.append(
        "\t".join(
            ["#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT", *map(str, range(SAMPLES))]
        )
    )
    plain = np.array(
        [f"\t0/0:{depth},0:{depth}:{min(depth * 3, 99)}" for depth in range(20, 60)], "S16"
    )
    positions = np.arange(70, LENGTH, 70)
    with pysam.BGZFile(str(path), "wb", None) as file:
        file.write("\n".join(header).encode())
        for position in positions:
            calls = plain[rng.binomial(39, 0.5, SAMPLES)]
            calls[rng.integers(0, SAMPLES, 3)] = b"\t0/1:15,15:30:99"
            file.write(
                f"\n1\t{position}\t.\tG\tA\t500\tPASS\t.\tGT:AD:DP:GQ".encode()
                + calls.tobytes().replace(b"\0", b"")
            )
        file.write(b"\n")
    pysam.tabix_index(str(path), preset="vcf")
    return positions


def vcf(folder):
    rng, path = np.random.default_rng(0), folder / "genome.vcf.gz"
    positions = write_genome(path, rng)
    # The paper's density: 3.6 variants in each of 4.5 genes per megabase, a gene spanning 28 kb.
    genes = rng.choice(len(positions) - 400, 14)
    wanted = np.unique(np.concatenate([positions[start + rng.choice(400, 4)] for start in genes]))
    sites = Sites(
        "sites", None, ["1"], {}, [("1", int(at), "G", "A", "G", "main") for at in wanted]
    )
    (folder / "sites.tsv").write_text("".join(f"1\t{at}\n" for at in wanted))
    ours, timing = timed(lambda: read_carriers(str(path), [sites]))
    for option in ("-T", "-R"):
        command = [
            debian_program("bcftools"),
            "view",
            option,
            "sites.tsv",
            "-Ou",
            "-o",
            "out.bcf",
            path,
        ]
        run = partial(subprocess.run, command, cwd=folder, check=True)
        seconds = [children_seconds(run) for _ in range(3)]
        theirs = [
            record.gt_types.copy() for record in cyvcf2.VCF(str(folder / "out.bcf"), gts012=True)
        ]
        np.testing.assert_array_equal(ours.copies.toarray().T, theirs)
        yield Row(
            f"bcftools view {option}",
            timing,
            min(seconds),
            f"{len(wanted)} of {len(positions)} records",
        )


TASKS = [vcf]
