"""The paper's filter: which alleles qualify, and how many pass each step."""

import json
import tempfile
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from adniflow.sources.variants.alleles import Annotated
from adniflow.sources.variants.annotation import Annotation
from adniflow.sources.variants.annotator import Lookup, add_consequences
from adniflow.sources.variants.vcf import Vcf
from adniflow.tables.errors import InputError

RARE, DAMAGING = 0.01, 20
_COMMON, _COMMON_SPACING = 0.05, 200_000  # one common variant per stretch keeps them unlinked


@dataclass
class Sites:
    """`rows` of contig, position, ref, alt, gene and set: main, lof, or common (for ancestry)."""

    source: str
    build: str | None
    contigs: list[str]
    counts: dict[str, int]
    rows: list[tuple[str, int, str, str, str, str]]

    def write(self, path: str | Path) -> None:
        Path(path).write_text(json.dumps(asdict(self)))

    @classmethod
    def read(cls, path: str | Path) -> "Sites":
        return cls(**json.loads(Path(path).read_text()))


def qualifying_sites(path: str, annotate: Mapping[str, Any], scratch: Path) -> Sites:
    """Filter an annotation, or a VCF. `annotate` names files that supply what it lacks."""
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        annotation = Annotation(path)
        if annotate["gff3"]:
            made = add_consequences(
                Vcf.open(path), annotate["gff3"], annotate["fasta"], Path(folder)
            )
            annotation = Annotation(made)
        alleles = _completed(annotation, annotate, path)
    rare = [allele for allele in alleles if (allele.frequency or 0) < RARE]
    damaging = [a for a in rare if a.effect == "frameshift" or (a.cadd or 0) > DAMAGING]
    counts = {
        "variants: annotated": annotation.alleles,
        "variants: missense, stop or frameshift": _distinct(alleles),
        "variants: rare": _distinct(rare),
        "variants: of them absent from the frequency table": _distinct(
            [a for a in rare if a.frequency is None]
        ),
        "variants: CADD above 20, or frameshift": _distinct(damaging),
    }
    common = {
        (a.contig, a.key[0] // _COMMON_SPACING): a
        for a in alleles
        if a.effect == "missense" and _COMMON < (a.frequency or 0) < 1 - _COMMON
    }
    rows = {
        (a.contig, *a.key, a.gene, "main" if a.effect == "missense" else "lof") for a in damaging
    }
    rows |= {(a.contig, *a.key, a.gene, "common") for a in common.values()}
    return Sites(path, annotation.build, sorted(annotation.contigs), counts, sorted(rows))


def _completed(annotation: Annotation, annotate: Mapping[str, Any], path: str) -> list[Annotated]:
    """Return each protein-changing allele once per gene and effect, with both scores."""
    lookups: dict[str, Any] = {
        "frequency": (Lookup(annotate["frequencies"], annotation.build).frequency, "frequencies"),
        "cadd": (Lookup(annotate["cadd"], annotation.build).cadd, "cadd"),
    }
    alleles = [allele for allele in dict.fromkeys(annotation) if allele.gene not in ("", ".")]
    for score, (look_up, key) in lookups.items():
        present = score in annotation.seen
        if annotate[key]:
            alleles = [allele._replace(**{score: look_up(allele)}) for allele in alleles]
            present = any(getattr(allele, score) is not None for allele in alleles)
        if not present and any(allele.effect != "frameshift" for allele in alleles):
            name = "CADD score" if score == "cadd" else "non-Finnish European frequency"
            cure = f"Annotate it with them, or name a table of this build under `annotate.{key}`"
            raise InputError(path, f"no variant has a {name}", cure)
    return alleles


def _distinct(alleles: list[Annotated]) -> int:
    return len({(allele.contig, allele.key) for allele in alleles})
