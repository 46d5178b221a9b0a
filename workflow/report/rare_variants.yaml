title: Rare-variant network propagation
about: >-
  Which genes lie where the cases' rare variants gather? Carrier marks are diffused over a gene
  network, and the lasso picks genes by their scores.
items:
  - id: V5
    title: Stability selection
    standing: both
    optimistic: true
    caption: The paper signs genes by the labels first, which selects genes in pure noise too.
    figures: ["stability_*"]
    tables: [{file: published/selection.tsv}, {file: validated/selection.tsv}]
