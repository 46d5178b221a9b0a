# Every default. A config of your own needs only the keys that differ; see README.md here.

studies: [enrichment, rare_variants, coexpression, signatures]
seed: 1
shards: 2 # jobs that share each long analysis; no result depends on it
compare_with: null # the results folder of an earlier run
gene_ids: null # NCBI's gene_info or an HGNC table; brings all gene names up to date

simulate: # used while no input is configured
  scale: small # small | paper
  effects: true # false: pure noise
  adsp: true # false: ADNI alone

adni:
  export: null # the folder of downloads
  diagnosis_cutoff: null # YYYY-MM-DD: later visits are ignored

adsp:
  export: null
  exclude: null # a file of SUBJIDs that are also in ADNI
  male: 0 # the code of men in the column Sex
  vcf: [] # these three as under rare_variants
  annotation: []
  annotate: {gff3: null, fasta: null, cadd: [], frequencies: []}

enrichment:
  table: null # your own data, in place of ADNI
  id: id
  outcome: dx
  case: null # needed unless the outcome is 0/1
  control: null # needed where the outcome has more than two labels
  ignore: []
  covariates: null # null: the paper's for ADNI, none for a table
  interactions: null # likewise
  panel: mrm # mrm | somascan | tmt | nulisa_csf | nulisa_plasma | rbm
  sheet: null # of the protein-level MRM workbook
  gene_sets: [] # GMT files; none: MSigDB 6.2 is downloaded
  # The method; see docs/enrichment.md.
  set_sizes: [5, 99] # fewest and most measured members
  permutations: 2000 # of the published test
  validated_permutations: null # null: ten times as many, up to 20,000, and never fewer
  simulation: # the paper's comparison with ROAST; it uses none of your data
    trials: 50 # per scenario; 0 leaves it out
    permutations: 200
  mouse: # a mouse proteome to compare with
    table: null # a row per mouse
    id: id
    outcome: genotype
    case: null
    control: null
    covariates: []
    ignore: []
    proteins: null # a row per protein and a column per mouse; null: the other columns of `table`
    symbol: mouse_symbol # the column of `proteins` that names them
    symbols: mouse # mouse | human (already translated, so no ortholog table is needed)
  orthologs: null # an MGI report, or columns mouse_symbol and human_symbol; null: download MGI's

rare_variants:
  table: null
  id: id
  outcome: dx # two labels, or a number
  case: null
  control: null
  covariates: null
  follow_up: {months: null, event: null} # columns of a table: time to conversion, and 0/1
  vcf: [] # for ADNI, none: those in the export
  annotation: [] # none: the export's *_multianno files, or else the VCFs' own
  annotate: {gff3: null, fasta: null, cadd: [], frequencies: []}
  burden: null # in place of vcf: id, then a count per gene
  ancestry: null # id, european (a probability), pc1, pc2
  network: null # null: GIANT's hippocampus is downloaded
  other_networks: {} # name: path
  gene_sets: [] # for over-representation around the lead gene
  # The method; see docs/rare-variants.md.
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

coexpression:
  table: null
  id: id
  stage: stage
  stages: [CN, EMCI, LMCI, AD]
  ignore: []
  covariates: null
  pathways: null # GMT, or a table of set and gene; null: a substitute list for ADNI
  diagnosis: entry # for ADNI: entry | draw
  # The method; see docs/coexpression.md.
  scale: correlation # correlation | covariance
  weights: equal # of the stages: equal | sample_size
  l1: [0.4, 0.287, 0.206, 0.147, 0.106, 0.0757, 0.0543, 0.0389, 0.0279, 0.02] # sparsity
  l2: [0.2, 0.0956, 0.0457, 0.0219, 0.0105, 0.005] # fusion; l1 x l2 is the grid
  permutations: 1000 # of genes, and of stage labels
  trend_test: fused # fused | residual (needs no refits, so it suits hundreds of genes)
  bootstraps: null # null: a fifth of the permutations, and at least 20

signatures:
  table: null
  id: id
  outcome: dx
  case: null
  control: null
  ignore: []
  covariates: null
  log: true # for a table: take log10
  ldd: null # for a table: analyte, ldd
  month12: null # for a table: id and the same analytes a year later
  panel: rbm # as under enrichment
  # The method; see docs/signatures.md.
  families: [analytes, differences, sums] # single analytes, and pairs of their z-scores
  top_pairs: 100 # pairs kept for the solver, by |MCC|; null keeps all that pass
  alpha: 1 # features that must tell each case from each control
  beta: 1 # features that must agree on each two people of one class
  inseparable: paper # cap | prune | fixed; paper: as it did on ADNI, and cap on your own table
  fixed_size: null # for `fixed`; null: the size of the signature with APOE, capped
  nodes: 200000000 # work allowed for each stage of a proof; other contrasts get a twentieth
  permutations: 1000
  matched_draws: 5 # size-matched samples, to show how much the draw matters
  heat_map_colours: safe # safe (blue to red) | paper (green to red)
  saved_contrast: null # whose signatures go to models/; null: the main contrast
  score: # apply a saved signature to another table
    table: null
    model: null # a file from results/signatures/models/
    id: id
    outcome: null # with it, accuracy is measured
    case: null
    control: null
    log: true # take log10 wherever the model did; false if the table is logged already
    ldd: null # analyte, ldd: readings are raised to half the limit
    rescale: false # true: z-score on the new table, as for another assay

# An input named resources/downloads/<file> is fetched from here if it is not there yet.
downloads:
  Homo_sapiens.gene_info.gz: https://ftp.ncbi.nlm.nih.gov/gene/DATA/GENE_INFO/Mammalia/Homo_sapiens.gene_info.gz
  HMD_HumanPhenotype.rpt: https://www.informatics.jax.org/downloads/reports/HMD_HumanPhenotype.rpt
  HuRI.tsv: http://www.interactome-atlas.org/data/HuRI.tsv
  9606.protein.links.v12.0.txt.gz: https://stringdb-downloads.org/download/protein.links.v12.0/9606.protein.links.v12.0.txt.gz
  9606.protein.info.v12.0.txt.gz: https://stringdb-downloads.org/download/protein.info.v12.0/9606.protein.info.v12.0.txt.gz
  hippocampus_top.gz: https://s3-us-west-2.amazonaws.com/humanbase/networks/hippocampus_top.gz
  umbilical_cord_top.gz: https://s3-us-west-2.amazonaws.com/humanbase/networks/umbilical_cord_top.gz
  neuron_top.gz: https://s3-us-west-2.amazonaws.com/humanbase/networks/neuron_top.gz
  medulla_oblongata_top.gz: https://s3-us-west-2.amazonaws.com/humanbase/networks/medulla_oblongata_top.gz
  diencephalon_top.gz: https://s3-us-west-2.amazonaws.com/humanbase/networks/diencephalon_top.gz
  h.all.v6.2.symbols.gmt: https://data.broadinstitute.org/gsea-msigdb/msigdb/release/6.2/h.all.v6.2.symbols.gmt
  c2.cp.biocarta.v6.2.symbols.gmt: https://data.broadinstitute.org/gsea-msigdb/msigdb/release/6.2/c2.cp.biocarta.v6.2.symbols.gmt
  c2.cp.kegg.v6.2.symbols.gmt: https://data.broadinstitute.org/gsea-msigdb/msigdb/release/6.2/c2.cp.kegg.v6.2.symbols.gmt
  c2.cp.reactome.v6.2.symbols.gmt: https://data.broadinstitute.org/gsea-msigdb/msigdb/release/6.2/c2.cp.reactome.v6.2.symbols.gmt
  c2.cp.v6.2.symbols.gmt: https://data.broadinstitute.org/gsea-msigdb/msigdb/release/6.2/c2.cp.v6.2.symbols.gmt
  c2.cgp.v6.2.symbols.gmt: https://data.broadinstitute.org/gsea-msigdb/msigdb/release/6.2/c2.cgp.v6.2.symbols.gmt
  c5.all.v6.2.symbols.gmt: https://data.broadinstitute.org/gsea-msigdb/msigdb/release/6.2/c5.all.v6.2.symbols.gmt
