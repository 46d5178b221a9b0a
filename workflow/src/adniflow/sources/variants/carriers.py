"""Reading the genotypes of qualifying sites, and nothing else, from one VCF or BCF."""

import json
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import cyvcf2
import numpy as np
import pysam
from scipy import sparse

from adniflow.sources.variants.alleles import Key, contig_name, other_style, trimmed
from adniflow.sources.variants.sites import Sites
from adniflow.sources.variants.vcf import Vcf, cut_short, is_binary
from adniflow.tables.errors import InputError
from adniflow.tables.genetics import UNKNOWN

_WINDOW = 2**14  # an index points to the start of each such stretch


@dataclass
class Carriers:
    """`copies` (samples x alleles), and `variants`: rows of column, variant, gene and set."""

    copies: sparse.csc_array
    source: str
    samples: list[str]
    variants: list[tuple[int, str, str, str]]
    counts: dict[str, int]
    unannotated: list[str]

    def write(self, paths: Any) -> None:
        sparse.save_npz(paths["copies"], self.copies, compressed=False)
        about = {name: value for name, value in vars(self).items() if name != "copies"}
        Path(paths["about"]).write_text(json.dumps(about))

    @classmethod
    def read(cls, copies: str, about: str) -> "Carriers":
        return cls(sparse.csc_array(sparse.load_npz(copies)), **json.loads(Path(about).read_text()))


def read_carriers(path: str, annotations: Iterable[Sites], *, common: bool = False) -> Carriers:
    """Read carriers and uncalled genotypes. Records that failed a filter are left out."""
    reader = _Reader(Vcf.open(path), list(annotations), common)
    people, copies, variants = [np.zeros(0, np.int32)], [np.zeros(0, np.int8)], []
    counts: Counter[str] = Counter()
    for record in reader.records():
        wanted, calls = reader.wanted[contig_name(record.CHROM)], None
        for number, alt in enumerate(record.ALT, 1):
            keys = [trimmed(record.POS, record.REF, alt, start_first=end) for end in (False, True)]
            uses = wanted.pop(keys[0], None) or wanted.pop(keys[1], None)
            if not uses:
                continue
            qualifies = any(name != "common" for _, name in uses)
            counts["found"] += qualifies
            if record.FILTER is not None:
                continue
            counts["passed"] += qualifies
            if calls is None:
                calls = record.genotype.array()[:, :-1]
                rows = np.unique(np.flatnonzero(calls) // calls.shape[1]).astype(np.int32)
            held = (calls[rows] == number).sum(axis=1, dtype=np.int8)
            held[(held == 0) & (calls[rows] == -1).any(axis=1)] = UNKNOWN
            if (held > 0).any():
                name = f"{contig_name(record.CHROM)}:{record.POS}:{record.REF}:{alt}"
                variants += [(len(people) - 1, name, *use) for use in uses]
                people.append(rows[held != 0])
                copies.append(held[held != 0])
    left = (uses for contig in reader.contigs for uses in reader.wanted[contig].values())
    counts["absent"] = sum(any(name != "common" for _, name in uses) for uses in left)
    starts = np.cumsum(list(map(len, people)))
    shape = (len(reader.vcf.samples), len(people) - 1)
    matrix = sparse.csc_array((np.concatenate(copies), np.concatenate(people), starts), shape)
    unannotated = sorted(reader.contigs - reader.annotated.keys())
    return Carriers(matrix, path, reader.vcf.samples, variants, dict(counts), unannotated)


def check_builds(vcf: Vcf, annotation: str, build: str | None) -> None:
    if len({vcf.build, build} - {None}) > 1:
        problem = f"it is on {vcf.build}, but {annotation} is on {build}"
        raise InputError(vcf.path, problem, "Annotate on the variants' own genome build")


class _Reader:
    """Finds the records that may hold a wanted allele, and notes the contigs that it meets."""

    def __init__(self, vcf: Vcf, annotations: list[Sites], common: bool) -> None:
        if not vcf.samples:
            raise InputError(vcf.path, "it holds no genotypes", "Give the VCF with the samples")
        self.vcf, self.contigs = vcf, set[str]()
        self.annotated = {contig: sites.source for sites in annotations for contig in sites.contigs}
        self.wanted: dict[str, dict[Key, list[tuple[str, str]]]] = defaultdict(dict)
        for sites in annotations:
            check_builds(vcf, sites.source, sites.build)
            for contig, position, ref, alt, gene, name in sites.rows:
                if common or name != "common":
                    self.wanted[contig].setdefault((position, ref, alt), []).append((gene, name))
        self._positions = {c: {key[0] for key in keys} for c, keys in self.wanted.items()}

    def records(self) -> Iterator[cyvcf2.Variant]:
        if is_binary(self.vcf.path):
            return (r for r in self._binary() if self._touches(r.CHROM, r.POS, len(r.REF)))
        return self._parsed(self._indexed_lines() if self.vcf.index else self.vcf.records())

    def _binary(self) -> Iterator[cyvcf2.Variant]:
        file = cyvcf2.VCF(self.vcf.path, lazy=True)
        if not self.vcf.index:
            yield from file
            return
        for contig in file.seqnames:
            if next(file(contig), None) is not None:
                for start, end in self._regions(contig):
                    yield from file(f"{contig}:{start + 1}-{end}")

    def _indexed_lines(self) -> Iterator[bytes]:
        try:
            with pysam.TabixFile(self.vcf.path, index=self.vcf.index, encoding="utf-8") as file:
                for contig in file.contigs:
                    for start, end in self._regions(contig):
                        yield from map(str.encode, file.fetch(contig, start, end))
        except (OSError, ValueError) as error:
            if isinstance(error, InputError):
                raise
            cure = "Download both again, or delete the index"
            raise InputError(self.vcf.path, "it does not fit its index", cure) from None

    def _parsed(self, lines: Iterator[bytes]) -> Iterator[cyvcf2.Variant]:
        """Parsing genotypes is most of the work, so lines are first sifted by position."""
        kept = [
            *self.vcf.lines("##FILTER"),
            *self.vcf.lines("##FORMAT"),
            *self.vcf.lines("##contig"),
        ]
        parser = cyvcf2.Writer.from_string(
            os.devnull, "\n".join(["##fileformat=VCFv4.2", *kept, self.vcf.header[-1], ""])
        )
        for line in lines:
            fields = line.split(b"\t", 8)
            if len(fields) < 9 or not fields[1].isdigit():
                raise cut_short(self.vcf.path)
            if self._touches(fields[0].decode(), int(fields[1]), len(fields[3])):
                if line.count(b"\t") != len(parser.samples) + 8:
                    raise cut_short(self.vcf.path, f"position {int(fields[1])}")
                fields[7] = b"."
                yield parser.variant_from_string(b"\t".join(fields).rstrip().decode())

    def _regions(self, contig: str) -> Iterator[tuple[int, int]]:
        for _, group in groupby(
            sorted(self._meet(contig)), lambda position: (position - 2) // _WINDOW
        ):
            positions = list(group)
            yield max(positions[0] - 2, 0), positions[-1]

    def _touches(self, contig: str, position: int, length: int) -> bool:
        return not self._meet(contig).isdisjoint(range(position, position + length + 1))

    def _meet(self, contig: str) -> set[int]:
        contig = contig_name(contig)
        if contig not in self.annotated and (source := self.annotated.get(other_style(contig))):
            problem = f"it calls a contig '{contig}' where {source} has '{other_style(contig)}'"
            raise InputError(
                self.vcf.path, problem, "Annotate this very VCF, or rename the contigs"
            )
        self.contigs.add(contig)
        return self._positions.get(contig, set())
