"""Opening a VCF or BCF: its header, its sites, and whether it is whole."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cyvcf2

from adniflow.sources.variants.alleles import build_in, trimmed
from adniflow.tables.errors import InputError
from adniflow.tables.files import open_bytes

_BGZF_END = bytes.fromhex("1f8b08040000000000ff0600424302001b0003000000000000000000")


@dataclass(frozen=True)
class Vcf:
    path: str
    header: list[str]

    @classmethod
    def open(cls, path: str) -> "Vcf":
        _check_ending(path)
        if is_binary(path):
            return cls(path, cyvcf2.VCF(path).raw_header.splitlines())
        header = []
        with open_bytes(path) as stream:
            for line in stream:
                header.append(line.decode("utf-8-sig", "replace").rstrip())
                if line.startswith(b"#CHROM"):
                    return cls(path, [line for line in header if line.startswith("#")])
                if len(header) > 10**5:
                    break
        raise InputError(path, "it has no #CHROM line", "Give a VCF or BCF file")

    @property
    def samples(self) -> list[str]:
        samples = self.header[-1].split("\t")[9:]
        if len(set(samples)) < len(samples):
            raise InputError(
                self.path, "a sample is repeated", "Keep one column for it", place="header"
            )
        return samples

    @property
    def build(self) -> str | None:
        return build_in(" ".join(self.lines("##contig"))) or build_in(
            " ".join(self.lines("##reference"))
        )

    @property
    def index(self) -> str | None:
        return next(
            (name for end in (".tbi", ".csi") if Path(name := self.path + end).exists()), None
        )

    def lines(self, start: str) -> list[str]:
        return [line for line in self.header if line.startswith(start)]

    def records(self) -> Iterator[bytes]:
        """Yield each record as text; from a BCF without its genotypes."""
        if is_binary(self.path):
            yield from (str(record).encode() for record in cyvcf2.VCF(self.path, samples=[]))
            return
        tabs, line, number = self.header[-1].count("\t"), b"", 0
        with open_bytes(self.path) as stream:
            for number, line in enumerate(stream, 1):  # noqa: B007
                if line[:1].isalnum() and b"\t" in line:
                    yield line
        if line.strip() and line.rstrip().count(b"\t") < tabs:
            raise cut_short(self.path, f"line {number}")

    def sites(self) -> Iterator[list[str]]:
        """Yield the first eight fields of each record."""
        for line in self.records():
            fields = [
                field.decode("utf-8", "replace").rstrip() for field in line.split(b"\t", 8)[:8]
            ]
            if len(fields) < 8 or not fields[1].isdigit():
                raise cut_short(self.path)
            yield fields


def is_binary(path: str) -> bool:
    return path.lower().endswith(".bcf")


def cut_short(path: str, place: str = "") -> InputError:
    return InputError(path, "it is damaged or cut short", "Download it again", place=place)


def write_sites(vcf: Vcf, path: str | Path) -> None:
    """Write a VCF without people, with one allele on each line, for an annotator."""
    header = ["##fileformat=VCFv4.2", *vcf.lines("##reference"), *vcf.lines("##contig")]
    with Path(path).open("w") as file:
        print(*header, "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO", sep="\n", file=file)
        for contig, position, _, ref, alts, *_ in vcf.sites():
            for alt in filter(str.isalpha, alts.split(",")):
                start, was, _ = trimmed(int(position), ref, alt)
                spare = min(int(position) + len(ref) - start - len(was), len(ref) - 1, len(alt) - 1)
                short = ref[: len(ref) - spare], alt[: len(alt) - spare]
                print(contig, position, ".", *short, ".", ".", ".", sep="\t", file=file)


def _check_ending(path: str) -> None:
    """An index would hide a missing tail, so look for the block that ends every bgzip file."""
    with open_bytes(path), Path(path).open("rb") as file:  # the first tells of a missing file
        blocked = file.read(16)[12:] == _BGZF_END[12:16]
        file.seek(max(file.seek(0, os.SEEK_END) - len(_BGZF_END), 0))
        if blocked and file.read() != _BGZF_END:
            raise cut_short(path)
