set_sizes: {type: array, minItems: 2, maxItems: 2, items: {type: integer, minimum: 1}}
permutations: {type: integer, minimum: 1}
