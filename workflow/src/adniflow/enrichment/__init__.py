"""Gene-set enrichment by logistic likelihood ratios (gsLRT).

`filter_sets` picks the sets, `ProteinTest` gives the proteins' statistics, and
`published_sets` and `validated_sets` score the sets from them.
"""

from adniflow.enrichment.proteins import ProteinTest
from adniflow.enrichment.sets import filter_sets, published_sets, validated_sets

__all__ = ["ProteinTest", "filter_sets", "published_sets", "validated_sets"]
