"""Reading what ANNOVAR, VEP, SnpEff and bcftools csq say about each allele."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from adniflow.settings.export import VCF_ENDING
from adniflow.sources.variants.alleles import Annotated, Key, build_in, contig_name, trimmed
from adniflow.sources.variants.vcf import Vcf, cut_short
from adniflow.tables.errors import InputError
from adniflow.tables.files import decode, open_bytes
from adniflow.tables.read import find_separator, fold

# Names of the non-Finnish European frequency and of CADD's phred score, best first.
FREQUENCIES = (
    "exac_nfe", "exac_nfe_af", "exac_nfe_maf", "dbnsfp_exac_nfe_af", "gnomad_exome_nfe",
    "gnomade_nfe_af", "gnomad_nfe_af", "af_nfe", "gnomad_genome_nfe", "gnomadg_nfe_af",
)  # fmt: skip
CADD_SCORES = ("cadd_phred", "cadd13_phred", "dbnsfp_cadd_phred")
_EFFECTS = {
    "stop": r"\b(stopgain|stoploss|stop_gained|stop_lost)",
    "frameshift": r"\bframeshift",
    "missense": r"\b(missense|nonsynonymous[ _]SNV)",
}
_CODING = re.compile("missense|nonsynonymous|stop|frameshift")


class Annotation:
    """One annotated file. Iterating yields its protein-changing alleles, and fills in the rest.

    `seen` tells which of "frequency" and "cadd" had a value anywhere in the file.
    """

    def __init__(self, path: str) -> None:
        self.path, self.alleles = path, 0
        self.vcf = Vcf.open(path) if VCF_ENDING.search(path) else None
        self.build = (self.vcf and self.vcf.build) or build_in(Path(path).name)
        self.contigs: set[str] = set()
        self.seen: set[str] = set()

    def __iter__(self) -> Iterator[Annotated]:
        for allele in self._from_vcf(self.vcf) if self.vcf else self._from_table():
            self.seen.update(
                name for name in ("frequency", "cadd") if getattr(allele, name) is not None
            )
            if allele.effect:
                yield allele

    def _worth_reading(self, contig: str, alleles: int, text: str) -> bool:
        self.alleles += alleles
        self.contigs.add(contig)
        return (len(self.seen) < 2 and self.alleles < 10**5) or bool(_CODING.search(text))

    def _from_table(self) -> Iterator[Annotated]:
        with open_bytes(self.path) as stream:
            head = decode(stream.read(2**16))
        separator = find_separator(head.unicode_markup or "", "\t,;")
        with open_bytes(self.path) as stream:
            text = io.TextIOWrapper(stream, head.original_encoding, "replace")
            rows = csv.reader(text, delimiter=separator, skipinitialspace=True)
            header = next(
                (row for row in rows if {"start", "ref", "alt"} <= set(map(fold, row))), []
            )
            names = [name.strip().casefold() for name in header]
            effect = next(
                (i for i, name in enumerate(names) if name.startswith("exonicfunc")), None
            )
            if effect is None:
                cure = (
                    "Give ANNOVAR's multianno table, or a VCF annotated by ANNOVAR, VEP or SnpEff"
                )
                raise InputError(self.path, "it has no column ExonicFunc", cure, place="header")
            for row in filter(any, rows):
                if len(row) < len(names) - 1 or not row[1].strip().isdigit():
                    raise cut_short(self.path, f"line {rows.line_num}")
                if self._worth_reading(contig := contig_name(row[0].strip()), 1, row[effect]):
                    start, ref, alt = int(row[1]), row[3].strip("- "), row[4].strip("- ")
                    fields = dict(
                        zip(reversed(names[: len(row)]), reversed(row[: len(names)]), strict=True)
                    )
                    yield from _annovar(contig, trimmed(start + (not ref), ref, alt), fields)

    def _from_vcf(self, vcf: Vcf) -> Iterator[Annotated]:
        tag, names = _entry_layout(vcf)
        for contig, position, _, ref, alt, _, _, info in vcf.sites():
            contig, alts = contig_name(contig), alt.split(",")
            if not self._worth_reading(contig, len(alts), info):
                continue
            keys = [trimmed(int(position), ref, alt) for alt in alts]
            if tag == "ANNOVAR_DATE":  # it repeats its whole block for each allele
                for key, block in zip(keys, info.split("ALLELE_END"), strict=False):
                    yield from _annovar(contig, key, _info_fields(block))
                continue
            shared = _info_fields(info)
            for entry in shared.get(tag.casefold(), "").split(","):
                fields = dict(zip(names, entry.split("|"), strict=False))
                if (at := _allele_of(fields, ref, alts, tag)) is not None:
                    yield _entry(contig, keys[at], fields, shared, at)


def _entry_layout(vcf: Vcf) -> tuple[str, list[str]]:
    for tag in ("ANNOVAR_DATE", "CSQ", "ANN", "BCSQ"):
        for line in vcf.lines(f"##INFO=<ID={tag},"):
            return tag, [
                name.strip(" '\"[]>*").casefold() for name in line.rpartition(": ")[2].split("|")
            ]
    cure = "Give its annotation under `annotation`, or the files to make one under `annotate`"
    raise InputError(vcf.path, "it is not annotated by ANNOVAR, VEP or SnpEff", cure)


def _info_fields(info: str) -> dict[str, str]:
    pairs = (field.partition("=") for field in reversed(info.split(";")))
    return {name.casefold(): value.replace("\\x3b", ";") for name, _, value in pairs}


def _annovar(contig: str, key: Key, fields: Mapping[str, str]) -> Iterator[Annotated]:
    models = [name.removeprefix("exonicfunc") for name in fields if name.startswith("exonicfunc")]
    model = min(models, key=lambda name: ("refgene" not in name, name), default="")
    effect = _effect(fields.get(f"exonicfunc{model}", ""), len(key[1]), len(key[2]))
    scores = [_score(fields, names, "") for names in (FREQUENCIES, CADD_SCORES)]
    for gene in re.split("[;,]", fields.get(f"gene{model}", "")):
        yield Annotated(contig, key, gene.strip(), effect, *scores)


def _allele_of(fields: Mapping[str, str], ref: str, alts: list[str], tag: str) -> int | None:
    if fields.get("allele_num"):
        return int(fields["allele_num"]) - 1
    if tag == "BCSQ":  # it names no allele, so it is trusted only where there is one
        return 0 if len(alts) == 1 else None
    spellings = [alts]
    real = [alt for alt in alts if alt != "*"]
    if (
        tag == "CSQ"
        and all(alt[0] == ref[0] for alt in real)
        and any(len(alt) != len(ref) for alt in real)
    ):
        spellings.insert(0, [alt if alt == "*" else alt[1:] or "-" for alt in alts])
    allele = fields.get("allele")
    return next((names.index(allele) for names in spellings if allele in names), None)


def _entry(
    contig: str, key: Key, fields: Mapping[str, str], shared: Mapping[str, str], at: int
) -> Annotated:
    gene = next(filter(None, map(fields.get, ("symbol", "gene_name", "gene", "gene_id"))), "")
    effect = _effect(
        fields.get("consequence") or fields.get("annotation", ""), len(key[1]), len(key[2])
    )
    scores = []
    for names in (FREQUENCIES, CADD_SCORES):
        score = _score(fields, names, fields.get("allele", ""))
        if score is None:  # a score that was added apart has a value for each allele
            own = {
                name: "".join(shared[name].split(",")[at : at + 1])
                for name in names
                if name in shared
            }
            score = _score(own, names, "")
        scores.append(score)
    return Annotated(contig, key, gene, effect, *scores)


@cache
def _effect(text: str, removed: int, added: int) -> str | None:
    effect = next((name for name, words in _EFFECTS.items() if re.search(words, text)), None)
    if effect == "stop" and re.search(_EFFECTS["frameshift"], text):
        return "frameshift"
    return None if effect == "missense" and (removed, added) != (1, 1) else effect


def _score(fields: Mapping[str, str], names: tuple[str, ...], allele: str) -> float | None:
    """Read the best-named field: a number, several joined by &, or pairs such as T:0.01."""
    text = next((fields[name] for name in names if name in fields), "")
    values = []
    for part in text.split("&"):
        owner, _, number = part.rpartition(":")
        if owner in ("", allele) and number.strip()[:1].isdigit():
            values.append(float(number.replace(",", ".")))
    return max(values, default=None)
