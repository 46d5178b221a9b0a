"""One spelling for an allele, whichever program wrote it."""

import re
from typing import NamedTuple

Key = tuple[int, str, str]  # position of the first changed base, and what changes to what

_BUILDS = {
    "GRCh37": r"hg19|grch37|\bb37|assembly19|hs37d5|g1k_v37|length=249250621",
    "GRCh38": r"hg38|grch38|\bb38|assembly38|length=248956422",
}


class Annotated(NamedTuple):
    """An allele in one gene. `effect` is missense, stop or frameshift; None is any other."""

    contig: str
    key: Key
    gene: str
    effect: str | None
    frequency: float | None
    cadd: float | None


def trimmed(position: int, ref: str, alt: str, *, start_first: bool = False) -> Key:
    """Drop the bases that both alleles share. In a repeat, it matters which end goes first."""
    if len(ref) == len(alt) == 1:
        return position, ref, alt
    for at_start in (start_first, not start_first):
        if at_start:
            shared = _shared(ref, alt)
            position, ref, alt = position + shared, ref[shared:], alt[shared:]
        else:
            shared = _shared(ref[::-1], alt[::-1])
            ref, alt = ref[: len(ref) - shared], alt[: len(alt) - shared]
    return position, ref, alt


def _shared(one: str, other: str) -> int:
    length = min(len(one), len(other))
    return next((i for i in range(length) if one[i] != other[i]), length)


def contig_name(contig: str) -> str:
    """ADNI numbers the X chromosome 23 in places."""
    return {"23": "X", "chr23": "chrX"}.get(contig, contig)


def other_style(contig: str) -> str:
    """Turn 19 into chr19, and back."""
    return contig[3:] if contig.startswith("chr") else f"chr{contig}"


def build_in(text: str) -> str | None:
    """Return the genome build that a file name or header mentions, if it is only one."""
    found = [build for build, signs in _BUILDS.items() if re.search(signs, text, re.IGNORECASE)]
    return found[0] if len(found) == 1 else None
