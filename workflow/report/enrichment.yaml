title: CSF gene-set enrichment
about: >-
  Which sets of CSF proteins tell cases from controls? Each protein gets a likelihood ratio from
  a logistic model, and each set the sum of its members'.
items:
  - id: E3
    title: Sets that differ between cases and controls
    standing: both
    optimistic: true
    caption: The paper's p is not adjusted for the number of sets; the family-wise p is.
    figures: [top_sets]
    tables:
      - {file: published/sets.tsv, where: "test == 'main'"}
      - {file: validated/sets.tsv, where: "test == 'main'"}
