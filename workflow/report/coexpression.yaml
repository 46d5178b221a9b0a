title: Stage-wise co-expression networks
citation: >-
  Upadhyaya Y, Xie L, Salama P, et al. (2020) BMC Medical Genomics 13(Suppl 5):53,
  doi:10.1186/s12920-020-0689-y.
about: >-
  How does the co-expression network change from stage to stage? One sparse network is fitted per
  stage, and neighbouring stages are pulled together.
claim: Some links between genes grow or fade steadily as the disease advances.
methods: >-
  Each gene was adjusted for the covariates by least squares, then
  centred{% if scale == "correlation" %} and scaled{% endif %} within each stage
  ({{ stages | join(", ") }}). Networks were fitted by the graphical lasso with consecutive stages
  fused and {{ "equal" if weights == "equal" else "sample-size" }} stage weights. Of
  {{ (l1 | length) * (l2 | length) }} pairs of penalties, the published networks use that with the
  lowest AIC, and the validated ones that with the lowest AIC on fused degrees of freedom.
  Published edges were kept at p of 0.05 or less against {{ permutations }} fits to independently
  shuffled genes, and the whole procedure was repeated on {{ permutations }} shuffles of the stage
  labels. Each pair of genes was tested for a linear trend over the stages in its
  Fisher-transformed {% if trend_test == "fused" %}fused partial correlation, refitted for each
  label shuffle{% else %}correlation given a pooled network, against label shuffles{% endif %}.
  Family-wise p-values use the largest statistic of each shuffle; q-values use the null pooled
  over pairs and the method of Benjamini and Hochberg. The seed was {{ seed }}.
substitutes:
  - >-
    The paper's 75 genes and five pathways are not public. Unless `coexpression.pathways` is set,
    ADNI runs use a model-labelled substitute list, built on the 21 genes that the paper names.
  - >-
    The paper states neither its penalties, their grid, nor the scale of its data. Its counts
    suggest far stronger penalties than AIC chooses, near l1 = 0.4 and l2 = 0.1.
items:
  - id: C1
    title: People, genes and probes
    standing: descriptive
    caption: >-
      The count after each exclusion, and the genes' pathways. From ADNI's arrays each gene is
      measured by its probe with the highest mean.
    tables:
      - {file: cohort.tsv}
      - {file: pathways.tsv, title: Pathways}
      - {file: probes.tsv, title: Probes}
  - id: C2
    title: Adjustment for covariates
    standing: descriptive
    caption: >-
      Each gene is regressed on the covariates over all people, and the residuals are analysed.
      The table gives the share of its variance that this removes.
    tables: [{file: adjustment.tsv}]
  - id: C3
    title: The stages
    standing: descriptive
    caption: A stage much smaller than the rest gets a noisier network, which can look like change.
    tables: [{file: demographics.tsv}]
  - id: X1
    title: Edges with a trend
    standing: validated
    caption: >-
      Every pair of genes is tested for a steady change, against shuffled stage labels. Blue bars
      hold the false discovery rate at 5%. Power is low: the second table gives the partial
      correlation to which an edge must grow from 0 to be found about four times in five. A change
      confined to a small last stage is almost never found.
    figures: [edge_trends]
    tables:
      - {file: validated/edge_trends.tsv, title: Trends}
      - {file: validated/power.tsv, title: The change that could be detected}
  - id: X2
    title: The paper's counts against shuffled stages
    standing: validated
    caption: >-
      The paper's procedure, repeated with people dealt at random to stages of the same sizes. A
      count inside the grey range is what chance gives. These p-values are not adjusted for the
      number of rows.
    figures: [counts]
    tables: [{file: validated/nulls.tsv}]
  - id: C4
    title: Choice of penalties
    standing: both
    caption: >-
      The star marks the lowest value. The paper's AIC charges an edge in every stage even where
      it is fused, so it tends to switch fusion off. If a choice is `on_border`, a wider grid may
      hold a better one.
    figures: [penalties]
    tables: [{file: published/penalties.tsv, where: chosen or chosen_fused}]
  - id: X3
    title: Validated networks and their stability
    standing: validated
    caption: >-
      The networks at the penalties chosen by fused degrees of freedom. Stability is the share of
      bootstrap resamples that hold the edge with the same sign. It is not a p-value: under weak
      penalties chance edges recur more often than not.
    figures: [stability]
    tables: [{file: validated/edges.tsv}]
  - id: C5
    title: False edges of the fused model and of separate lassos
    standing: published
    optimistic: true
    caption: >-
      Genes were shuffled apart, so every edge is false. Each ring shows the 50 commonest, orange
      if frequent (in over a tenth of shuffles). The fused model charges a lone edge l1 + l2, so
      the bottom row is its fair rival.
    figures: [false_edges]
    tables: [{file: published/false_edges.tsv}]
  - id: C6
    title: Networks
    standing: published
    optimistic: true
    caption: >-
      Edges with p of 0.05 or less against independent genes; that says nothing about differences
      between stages. The strongest pairs are drawn, with genes in the same place throughout and
      coloured by their first pathway. The folder `graphml` has every edge, for Cytoscape.
    figures: [network_*, edge_counts]
    tables: [{file: published/edges.tsv}]
  - id: C7
    title: Centralities
    standing: published
    caption: >-
      Weighted by absolute partial correlation, as in R's tnet. Closeness is empty outside the
      largest component, and clustering for a gene with under two neighbours.
    tables: [{file: published/centrality.tsv}]
  - id: C8
    title: Genes whose centrality rises or falls throughout
    standing: both
    optimistic: true
    caption: >-
      The paper lists every gene with a `direction`, and chance alone gives many. Only a `p_fwer`
      of 0.05 or less is evidence of a trend.
    figures: [changing_genes]
    tables:
      - {file: validated/nulls.tsv, title: Counts, where: "quantity.str.contains('Monotone genes|Genes whose')"}
      - {file: validated/gene_trends.tsv, title: Genes, where: direction.notna() or p_fwer <= 0.05}
  - id: C9
    title: Edges that rise or fall throughout
    standing: published
    optimistic: true
    caption: >-
      A pattern has a sign for each step of over 0.01, else 0. Grey lines are edges, and orange
      their mean; each title gives the 95% range of the count with shuffled stages. A hub matters
      only if it passes the grey band, which is the top hub of shuffled stages.
    figures: [patterns, hubs]
    tables:
      - {file: published/changing_edges.tsv, title: Edges}
      - {file: published/hubs.tsv, title: Hubs, where: "module == 'all'"}
  - id: C10
    title: Pathways of the clusters
    standing: published
    optimistic: true
    caption: >-
      Each cluster's genes against the analysed genes. Against the whole genome every cluster
      would look enriched, since the genes were picked from these pathways. Empty without pathways.
    tables:
      - {file: published/cluster_pathways.tsv}
      - {file: validated/nulls.tsv, title: With shuffled stages, where: "quantity.str.contains('Clusters')"}
  - id: C11
    title: The module that changes early
    standing: published
    optimistic: true
    caption: >-
      The monotone edges that change at the first step, with the top five hubs in bold. Width is
      the change from the first stage to the last.
    figures: [module]
    tables:
      - {file: published/hubs.tsv, title: Hubs, where: "module == 'early'"}
      - {file: validated/nulls.tsv, title: With shuffled stages, where: "quantity.str.contains('early module')"}
  - id: C12
    title: Clustering by stage
    standing: both
    optimistic: true
    caption: >-
      A small stage moves this coefficient by itself, as the grey line shows. Only a point outside
      the band suggests a change.
    figures: [clustering]
    tables: [{file: validated/nulls.tsv, where: "quantity.str.startswith('Clustering')"}]
