families:
  type: array
  minItems: 1
  uniqueItems: true
  items: {enum: [analytes, differences, sums]}
top_pairs: {type: [integer, "null"], minimum: 1}
alpha: {type: integer, minimum: 1}
beta: {type: integer, minimum: 0}
inseparable: {enum: [paper, cap, prune, fixed]}
fixed_size: {type: [integer, "null"], minimum: 1}
nodes: {type: integer, minimum: 1, maximum: 1000000000000000}
permutations: {type: integer, minimum: 1}
matched_draws: {type: integer, minimum: 1}
heat_map_colours: {enum: [safe, paper]}
saved_contrast: {type: [string, "null"]}
score:
  type: object
  additionalProperties: false
  properties:
    table: {type: [string, "null"]}
    model: {type: [string, "null"]}
    id: {type: string}
    outcome: {type: [string, "null"]}
    case: {type: [string, number, boolean, "null"]}
    control: {type: [string, number, boolean, "null"]}
    log: {type: boolean}
    ldd: {type: [string, "null"]}
    rescale: {type: boolean}
