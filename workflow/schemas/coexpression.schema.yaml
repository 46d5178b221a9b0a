scale: {enum: [correlation, covariance]}
weights: {enum: [equal, sample_size]}
l1: {type: array, minItems: 1, items: {type: number, exclusiveMinimum: 0}}
l2: {type: array, minItems: 1, items: {type: number, minimum: 0}}
permutations: {type: integer, minimum: 1}
trend_test: {enum: [fused, residual]}
bootstraps: {type: [integer, "null"], minimum: 1}
