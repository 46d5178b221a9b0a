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

type: object
additionalProperties: false
properties:
  studies:
    type: array
    minItems: 1
    items: {enum: [enrichment, rare_variants, coexpression, signatures]}
  seed: {type: integer, minimum: 0}
  shards: {type: integer, minimum: 1, maximum: 1000}
  simulate:
    type: object
    additionalProperties: false
    properties:
      scale: {enum: [small, paper]}
      effects: {type: boolean}
  enrichment:
    type: object
    additionalProperties: false
    properties:
      <<: [*table, *outcome]
      ignore: *paths
      gene_sets: *paths
      interactions: *names
  rare_variants:
    type: object
    additionalProperties: false
    properties:
      <<: [*table, *outcome]
      burden: *path
      network: *path
      other_networks: {type: object, additionalProperties: {type: string}}
      gene_sets: *paths
  coexpression:
    type: object
    additionalProperties: false
    properties:
      <<: *table
      ignore: *paths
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
