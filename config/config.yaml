# Every default. A config of your own needs only the keys that differ; see README.md here.

studies: [enrichment, rare_variants, coexpression, signatures]
seed: 1
shards: 2 # jobs that share each long analysis; no result depends on it

simulate: # used while no input is configured
  scale: small # small | paper
  effects: true # false: pure noise

enrichment:
  table: null
  id: id
  outcome: dx
  case: null
  control: null
  covariates: null
  ignore: []
  gene_sets: []
  interactions: null

rare_variants:
  table: null
  id: id
  outcome: dx
  case: null
  control: null
  covariates: null
  burden: null
  network: null
  other_networks: {}
  gene_sets: []

coexpression:
  table: null
  id: id
  stage: stage
  stages: [CN, EMCI, LMCI, AD]
  covariates: null
  ignore: []

signatures:
  table: null
  id: id
  outcome: dx
  case: null
  control: null
  covariates: null
  ignore: []
  log: true
  ldd: null
