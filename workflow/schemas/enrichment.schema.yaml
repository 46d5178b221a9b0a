set_sizes: {type: array, minItems: 2, maxItems: 2, items: {type: integer, minimum: 1}}
permutations: {type: integer, minimum: 1}
validated_permutations: {type: [integer, "null"], minimum: 1}
simulation:
  type: object
  additionalProperties: false
  properties:
    trials: {type: integer, minimum: 0}
    permutations: {type: integer, minimum: 1}
mouse:
  type: object
  additionalProperties: false
  properties:
    table: {type: [string, "null"]}
    id: {type: string}
    outcome: {type: string}
    case: {type: [string, number, boolean, "null"]}
    control: {type: [string, number, boolean, "null"]}
    covariates: {type: array, items: {type: string}, uniqueItems: true}
    ignore: {type: array, items: {type: string}}
    proteins: {type: [string, "null"]}
    symbol: {type: string}
    symbols: {enum: [mouse, human]}
orthologs: {type: [string, "null"]}
