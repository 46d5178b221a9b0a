"""Gene-set enrichment by logistic likelihood ratios (gsLRT).

`gene_set_test` runs the published or the validated test. Its steps are `filter_sets`,
`ProteinTest`, and `published_sets` or `validated_sets`. `rotation_tests` are the comparators.
"""

from adniflow.enrichment.analysis import gene_set_test
from adniflow.enrichment.proteins import ProteinTest
from adniflow.enrichment.rotation import rotation_tests
from adniflow.enrichment.sets import filter_sets, published_sets, validated_sets

__all__ = [
    "ProteinTest",
    "filter_sets",
    "gene_set_test",
    "published_sets",
    "rotation_tests",
    "validated_sets",
]
