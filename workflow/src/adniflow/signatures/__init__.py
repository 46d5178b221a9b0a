"""Protein signatures by the (alpha, beta)-k feature set problem.

`select_signature` filters a family of features by entropy and finds the smallest set that tells
every case from every control; `entropy_filter` and `smallest_set` are its two halves.
`nested_accuracy` says how well such a signature does on people who had no part in choosing it.
`read_model` and `score` apply a saved signature to new people.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "entropy_filter": "entropy",
    "nested_accuracy": "notebook",
    "read_model": "model",
    "score": "model",
    "select_signature": "selection",
    "smallest_set": "feature_set",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    """Import on first use: Numba and scikit-learn would add seconds to jobs that need neither."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
