"""Protein signatures by the (alpha, beta)-k feature set problem.

`select_signature` filters a family of features by entropy and finds the smallest set that tells
every case from every control. `entropy_filter` and `smallest_set` are its two halves.
"""

from adniflow.signatures.entropy import entropy_filter
from adniflow.signatures.feature_set import smallest_set
from adniflow.signatures.selection import select_signature

__all__ = ["entropy_filter", "select_signature", "smallest_set"]
