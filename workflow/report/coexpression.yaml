title: Stage-wise co-expression networks
about: >-
  How does the co-expression network change from stage to stage? One sparse network is fitted per
  stage, and neighbouring stages are pulled together.
items:
  - id: C4
    title: Choice of penalties
    standing: published
    caption: The pair of penalties with the lowest AIC is used.
    tables: [{file: published/penalties.tsv, where: chosen}]
  - id: C6
    title: Networks
    standing: published
    optimistic: true
    caption: Networks fitted to one population differ too, so a difference here is not a change.
    figures: [networks]
    tables: [{file: published/edges.tsv}]
