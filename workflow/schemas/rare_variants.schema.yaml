top_percent: {type: [number, "null"], exclusiveMinimum: 0, maximum: 100}
alpha: {type: number, minimum: 0, exclusiveMaximum: 1}
pairs: {type: integer, minimum: 1}
cutoff: {type: number, exclusiveMinimum: 0.5, maximum: 1}
permutations: {type: integer, minimum: 1}
