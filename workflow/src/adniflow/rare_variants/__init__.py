"""Rare variants, propagated over a gene network.

`network_scores` diffuses carrier marks, `select_genes` runs stability selection on the scores,
and `network_test` gives each gene a p-value with the family-wise error controlled.
"""

from adniflow.rare_variants.frames import network_scores, network_test, select_genes

__all__ = ["network_scores", "network_test", "select_genes"]
