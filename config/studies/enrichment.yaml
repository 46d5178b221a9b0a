enrichment:
  set_sizes: [5, 99] # fewest and most measured members
  permutations: 2000
