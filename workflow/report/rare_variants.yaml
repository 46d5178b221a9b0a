title: Rare-variant network propagation
citation: Scelsi, Napolioni, Greicius and Altmann (2021), PLoS Computational Biology 17(1):e1008517
about: >-
  Which genes lie where the cases' rare variants gather? Carrier marks are diffused over a gene
  network, and the lasso picks genes by their scores.
claim: The rare, damaging variants of people with Alzheimer's disease gather around particular genes of a brain network.
methods: >-
  Each person's {{ "carrier status" if encoding == "status" else "count of qualifying variants" }}
  in each gene was propagated over the network (alpha = {{ alpha }}{% if top_percent %}; of a
  weighted network, the heaviest {{ top_percent }}% of edges{% endif %}). Genes were selected by
  the lasso in {{ 2 * pairs }} half-samples, at a selection probability of {{ cutoff }}. The
  published analysis first gave each gene a direction from the outcome ({{ direction }}), and was
  repeated on {{ shuffles }} shuffles of the labels and {{ random_networks }} degree-preserving
  networks. The validated analysis gave no direction. It propagated the genes' score statistics,
  adjusted for the covariates, and compared each with the largest in {{ permutations }} outcomes
  drawn from the covariates' model, which controls the family-wise error. Power was estimated by
  planting effects in the neighbours of the best-connected 1% of genes ({{ power.replicates }}
  replicates). Burden, SKAT and SKAT-O tests used Beta(1, 25) weights, with the small-sample
  adjustment for binary outcomes in fewer than 2,000 people. The seed was {{ seed }}.
substitutes:
  - The paper gives no error bound for stability selection; the defaults of R's stabs are used.
  - The sizes, grid and test of the simulation, the details of the Cox models and the test of gene sets are inferred from the paper's results.
  - The default list of known GWAS genes is model-labelled, and the paper's selected genes are known only in part.
  - The proximity test uses the exact law of a random gene list, in place of 10,000 draws.
items:
  - id: V1
    title: People, variants and genes
    standing: descriptive
    caption: >-
      The count after each step, and each gene's qualifying variants and carriers among everyone
      with genotypes. A burden table does not tell the variants.
    tables: [{file: cohort.tsv}, {file: genes.tsv}]
  - id: V2
    title: Cases and controls
    standing: descriptive
    caption: The people who are tested. Of a continuous outcome, those above the mean stand as cases.
    tables: [{file: demographics.tsv}]
  - id: V3
    title: The network
    standing: descriptive
    caption: >-
      The network among genes with a qualifying variant. Marks flow towards well-connected genes,
      so those at the far right are the likeliest to be found, with or without a real effect.
    figures: [degrees]
    tables: [{file: networks.tsv}]
  - id: V4
    title: Simulation around one hub
    standing: published
    caption: >-
      Invented people carry variants around the best-connected gene, never in it. Each tile tests
      the hub's unsigned score. Expect crosses on the diagonal, where the groups are alike, and
      everywhere at alpha = 0.
    figures: ["simulation_*"]
  - id: V17
    title: The network test, its power, and the recipe on shuffled labels
    standing: validated
    caption: >-
      The network test is the result to quote. The power curves show what it would have found in
      these genotypes. The grey points are the published recipe on shuffled labels; where they
      select genes, the recipe cannot tell signal from noise. That does not show any selected gene
      to be false, and they are no threshold.
    figures: [network_test, power, shuffled]
    tables:
      - {file: validated/network_test.tsv, sort: [p_fwer]}
      - {file: validated/power.tsv}
      - {file: published/shuffled.tsv}
  - id: V5
    title: Stability selection
    standing: both
    optimistic: true
    caption: >-
      A gene is selected if its line ends at or above the cutoff. The paper signs genes by the
      labels first, which selects genes in pure noise too, as the runs on shuffled labels show.
    figures: ["stability_*", shuffled]
    tables:
      - {file: followed.tsv, title: Selected and named genes}
      - {file: published/selection.tsv, where: probability > 0}
      - {file: validated/selection.tsv, where: probability > 0}
  - id: V6
    title: Without smoothing, and on random networks
    standing: published
    optimistic: true
    caption: >-
      The published recipe with one part changed. These runs keep the real labels and their signs,
      so they ask whether the network matters, not whether there is a signal. `n_validated` counts
      the genes that the network test finds in the same setting.
    figures: [controls]
    tables: [{file: published/controls.tsv, where: "control in ['no smoothing', 'random network']"}]
  - id: V7
    title: Other networks
    standing: both
    optimistic: true
    caption: >-
      The published recipe (`selected`) and the network test (`n_validated`) on each of
      `other_networks`. The paper's control tissue is umbilical cord.
    tables: [{file: published/controls.tsv, where: "control == 'other network'"}]
    otherwise: No network is listed under `rare_variants.other_networks`.
  - id: V8
    title: Loss-of-function variants only
    standing: both
    optimistic: true
    caption: The published recipe and the network test on stop and frameshift variants, in every network.
    tables: [{file: published/controls.tsv, where: "control == 'loss of function'"}]
    otherwise: No variant is marked as loss of function; a burden table cannot tell.
  - id: V9
    title: Around the lead gene
    standing: both
    optimistic: true
    caption: >-
      Part of the lead gene's neighbourhood, and how many genes of another list lie in it. Hubs are
      near everything, so read the degree-matched p. Named and known genes that are not in the
      network have empty rows.
    figures: ["ego_*", "proximity*"]
    tables: [{file: proximity.tsv}, {file: listed_genes.tsv}]
  - id: V10
    title: Each gene's own variants
    standing: published
    caption: >-
      Points on the diagonal are what chance gives. The p of a gene with `few_carriers` is
      unreliable. In a burden table each gene counts as one variant, so the three tests coincide.
    figures: [skat]
    tables: [{file: published/skat.tsv, sort: [p_skato]}]
  - id: V11
    title: A regression for each score
    standing: both
    optimistic: true
    caption: >-
      Signed scores have seen the labels, so they leave the diagonal even in noise; the second
      table has the same test on shuffled labels. Unsigned scores have not.
    figures: [gene_tests]
    tables:
      - {file: published/gene_tests.tsv, sort: [p]}
      - {file: published/shuffled.tsv, title: On shuffled labels}
      - {file: validated/gene_tests.tsv, sort: [p]}
  - id: V12
    title: Each followed gene with its neighbours
    standing: both
    optimistic: true
    caption: >-
      The variants of a gene and its first neighbours, tested as one set. Where `biased`, the gene
      was chosen on the same people and p is too small.
    tables: [{file: neighbourhood_skat.tsv}]
    otherwise: No gene was selected, and none of `rare_variants.genes` is in the network.
  - id: V13
    title: What a score adds to the covariates
    standing: both
    optimistic: true
    caption: >-
      The likelihood-ratio test and pseudo-R2. A row is `biased` if the score is signed or the gene
      was chosen on the same people. The lasso could as well have taken a `correlated` gene.
    tables: [{file: models.tsv}, {file: published/shuffled.tsv, title: On shuffled labels}]
    otherwise: No gene was selected, and none of `rare_variants.genes` is in the network.
  - id: V14
    title: Conversion to dementia
    standing: both
    optimistic: true
    caption: >-
      Those who converted were cases when genes were signed and selected (`also_tested` counts the
      overlap), so leaving out the controls does not remove the circularity. `p_conversion` in the
      runs on shuffled labels is the signed score's p when genotypes and outcome are unrelated.
    figures: ["conversion*"]
    tables: [{file: conversion.tsv, where: "term in ['carrier', 'score']"}]
    otherwise: It needs follow-up times, and a selected or named gene.
  - id: V15
    title: Gene sets around the lead gene
    standing: both
    optimistic: true
    caption: >-
      Over-representation in the neighbourhood, beside random gene lists of its size (`p_random`)
      and of its degrees (`p_matched`). It describes the network, and is no evidence that the lead
      gene bears on the disease.
    figures: ["gene_sets*"]
    tables:
      - {file: neighbourhood_sets.tsv, sort: [p]}
      - {file: neighbourhood_sets.tsv, title: Sets named after Alzheimer's disease, where: alzheimer}
    otherwise: It needs `rare_variants.gene_sets`, and a selected or named gene.
  - id: V16
    title: Expression in brain
    standing: both
    caption: >-
      The followed genes in each pair of groups, corrected over genes and contrasts. Much of the
      genome differs in diseased brain, so compare the count with that of random genes.
    figures: ["brain*"]
    tables: [{file: brain_random.tsv}, {file: brain.tsv, sort: [q]}]
    otherwise: It needs `rare_variants.brain`, and a selected or named gene.
