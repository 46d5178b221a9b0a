top_pairs: {type: [integer, "null"], minimum: 1}
permutations: {type: integer, minimum: 1}
