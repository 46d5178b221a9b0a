rare_variants:
  top_percent: 1 # share of a weighted network's edges to keep; null keeps all, with their weights
  alpha: 0.5 # share of a mark that moves on at each step
  encoding: status # status (carrier or not) | count
  direction: invert_protectives # published only; or none, void_protectives, void_risks, logOR
  self_loops: false
  quantile: false # quantile-normalise each person's scores
  pathway: [] # keep only these genes and their neighbours
  edge_removal: 0 # each gene's chance of losing an edge; the authors' option uses 0.1
  pairs: 50 # of half-samples
  complementary: true # false: twice as many independent halves
  cutoff: 0.8 # selection probability
  false_genes: 1 # bound on the expected number of false selections
  nonnegative: false # select only scores that rise with the outcome
  permutations: 999 # of the network test
  shuffles: 20 # runs of the published recipe on shuffled labels
  random_networks: 30 # degree-preserving controls
  skat: SKATO # SKATO | optimal, the older grid with approximate tails
  ties: efron # efron | breslow, in the Cox models
  radius: 2 # steps that make a lead gene's neighbourhood
  random_sets: 1000 # random gene lists, for gene sets and brain expression
  most_followed: 100 # genes of each origin that get the follow-up analyses
  genes: # followed up whether selected or not, the first as a lead; these are the paper's
    [PFAS, CSNK1A1, APPBP2, ARL1, ATXN10, CAMK2B, CAPNS1, EFNB3, GNB1, KCNMA1, KLC1, MAPRE1, MAPRE3,
     MOB4, SHOC2, TREM2]
  known_genes: # only looked up; a model-labelled list of GWAS genes, in place of the paper's 21
    [ABCA7, APOE, BIN1, CASS4, CD2AP, CD33, CELF1, CLU, CR1, EPHA1, FERMT2, HLA-DRB5, INPP5D, MEF2C,
     MS4A6A, NME8, PICALM, PTK2B, SLC24A4, SORL1, ZCWPW1]
  power:
    odds_ratios: [1.1, 1.25, 1.5, 2, 3, 5, 10] # for each neighbour of a hub that a person carries
    replicates: 100
  simulation: # around one hub
    people: 200 # in each group
    frequencies: [0.001, 0.005, 0.01, 0.02, 0.05, 0.1] # of carriers, in each gene
    alphas: [0, 0.25, 0.5, 0.75, 0.9]
    top_percents: [1, 5, 10]
  brain: {} # name: {layout: mayo | msbb | table, expression: ..., samples: ...}
