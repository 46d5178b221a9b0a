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

coexpression:
  table: null
  id: id
  stage: stage
  stages: [CN, EMCI, LMCI, AD]
  ignore: []
  covariates: null
  pathways: null # GMT, or a table of set and gene; null: a substitute list for ADNI
  diagnosis: entry # for ADNI: entry | draw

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
