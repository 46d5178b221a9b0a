coexpression:
  scale: correlation # correlation | covariance
  weights: equal # of the stages: equal | sample_size
  l1: [0.4, 0.287, 0.206, 0.147, 0.106, 0.0757, 0.0543, 0.0389, 0.0279, 0.02] # sparsity
  l2: [0.2, 0.0956, 0.0457, 0.0219, 0.0105, 0.005] # fusion; l1 x l2 is the grid
  permutations: 1000 # of genes, and of stage labels
  trend_test: fused # fused | residual (needs no refits, so it suits hundreds of genes)
  bootstraps: null # null: a fifth of the permutations, and at least 20
