rare_variants:
  top_percent: 1 # share of a weighted network's edges to keep; null keeps all, with their weights
  alpha: 0.5
  pairs: 50 # complementary pairs of half-samples
  cutoff: 0.8
  permutations: 999
