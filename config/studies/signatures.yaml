signatures:
  top_pairs: 100
  permutations: 1000
