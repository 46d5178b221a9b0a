top_percent: {type: [number, "null"], exclusiveMinimum: 0, maximum: 100}
alpha: &alpha {type: number, minimum: 0, exclusiveMaximum: 1}
encoding: {enum: [status, count]}
direction: {enum: [none, invert_protectives, void_protectives, void_risks, logOR]}
self_loops: {type: boolean}
quantile: {type: boolean}
pathway: &names {type: array, items: {type: string}, uniqueItems: true}
edge_removal: {type: number, minimum: 0, maximum: 1}
pairs: &count {type: integer, minimum: 1}
complementary: {type: boolean}
cutoff: {type: number, exclusiveMinimum: 0.5, maximum: 1}
false_genes: {type: number, exclusiveMinimum: 0}
nonnegative: {type: boolean}
permutations: *count
shuffles: *count
random_networks: {type: integer, minimum: 0}
skat: {enum: [SKATO, optimal]}
ties: {enum: [efron, breslow]}
radius: *count
random_sets: *count
most_followed: *count
genes: *names
known_genes: *names
power:
  type: object
  additionalProperties: false
  properties:
    odds_ratios: {type: array, minItems: 1, uniqueItems: true, items: {type: number, minimum: 1}}
    replicates: *count
simulation:
  type: object
  additionalProperties: false
  properties:
    people: {type: integer, minimum: 2}
    frequencies:
      {type: array, minItems: 1, uniqueItems: true, items: {type: number, minimum: 0, maximum: 1}}
    alphas: {type: array, uniqueItems: true, items: *alpha}
    top_percents:
      {type: array, uniqueItems: true, items: {type: number, exclusiveMinimum: 0, maximum: 100}}
brain:
  type: object
  additionalProperties:
    type: object
    additionalProperties: false
    required: [expression, samples]
    properties:
      layout: {enum: [mayo, msbb, table]}
      expression: {type: string}
      samples: {type: string}
      clinical: {type: string}
      id: {type: string}
      group: {type: string}
      groups: {type: array, minItems: 2, uniqueItems: true, items: {type: [string, number]}}
      covariates: *names
      markers: *names
      scale: {enum: [auto, counts, log]}
    allOf:
      - if: {properties: {layout: {const: table}}}
        then: {required: [groups]}
      - if: {required: [layout], properties: {layout: {const: msbb}}}
        then: {required: [clinical]}
