# General keys, and each study's input. <study>.schema.yaml adds the keys of its method.
$defs:
  path: &path {type: [string, "null"]}
  paths: &paths {type: array, items: {type: string}}
  label: &label {type: [string, number, boolean, "null"]}
  names: &names {type: [array, "null"], items: {type: string}, uniqueItems: true}
  table: &table
    table: *path
    id: {type: string}
    covariates: *names
  outcome: &outcome
    outcome: {type: string}
    case: *label
    control: *label
  panel: &panel {enum: [mrm, somascan, tmt, nulisa_csf, nulisa_plasma, rbm]}
  genotypes: &genotypes
    vcf: *paths
    annotation: *paths
    annotate:
      type: object
      additionalProperties: false
      properties: {gff3: *path, fasta: *path, cadd: *paths, frequencies: *paths}

type: object
additionalProperties: false
properties:
  studies:
    type: array
    minItems: 1
    items: {enum: [enrichment, rare_variants, coexpression, signatures]}
  seed: {type: integer, minimum: 0}
  shards: {type: integer, minimum: 1, maximum: 1000}
  compare_with: *path
  gene_ids: *path
  downloads: {type: object, additionalProperties: {type: string}}
  adni:
    type: object
    additionalProperties: false
    properties:
      export: *path
      diagnosis_cutoff: {type: [string, "null"], format: date}
  adsp:
    type: object
    additionalProperties: false
    properties:
      <<: *genotypes
      export: *path
      exclude: *path
      male: {enum: [0, 1]}
  simulate:
    type: object
    additionalProperties: false
    properties:
      scale: {enum: [small, paper]}
      effects: {type: boolean}
      adsp: {type: boolean}
  enrichment:
    type: object
    additionalProperties: false
    properties:
      <<: [*table, *outcome]
      ignore: *paths
      gene_sets: *paths
      interactions: *names
      panel: *panel
      sheet: *path
  rare_variants:
    type: object
    additionalProperties: false
    properties:
      <<: [*table, *outcome, *genotypes]
      burden: *path
      ancestry: *path
      follow_up:
        type: object
        additionalProperties: false
        properties: {months: *path, event: *path}
      network: *path
      other_networks:
        type: object
        propertyNames: {pattern: "^(?!main$)[A-Za-z0-9_]+$"}
        additionalProperties: {type: string}
      gene_sets: *paths
  coexpression:
    type: object
    additionalProperties: false
    properties:
      <<: *table
      ignore: *paths
      pathways: *path
      diagnosis: {enum: [entry, draw]}
      stage: {type: string}
      stages: {type: array, minItems: 2, uniqueItems: true, items: {type: [string, number]}}
  signatures:
    type: object
    additionalProperties: false
    properties:
      <<: [*table, *outcome]
      ignore: *paths
      log: {type: boolean}
      ldd: *path
      month12: *path
      panel: *panel
