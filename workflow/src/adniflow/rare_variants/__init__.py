"""Rare variants, propagated over a gene network and selected by the lasso.

`prepare_network` thins an edge list, `propagate` diffuses carrier marks over it, and
`stability_selection` picks the genes whose scores separate cases from controls.
"""

from adniflow.rare_variants.network import prepare_network
from adniflow.rare_variants.propagation import propagate
from adniflow.rare_variants.stability import stability_selection

__all__ = ["prepare_network", "propagate", "stability_selection"]
