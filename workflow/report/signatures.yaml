title: Plasma protein signatures
about: >-
  Which few proteins tell every case from every control? An entropy filter makes features binary,
  and the smallest set that separates all pairs of people is the signature.
items:
  - id: S7
    title: Signatures
    standing: published
    caption: The smallest sets, and whether they are proved to be the best.
    tables: [{file: published/signatures.tsv}]
  - id: S8
    title: Accuracy
    standing: published
    optimistic: true
    caption: Features were chosen on everyone before cross-validation, which flatters them.
    figures: [accuracy]
