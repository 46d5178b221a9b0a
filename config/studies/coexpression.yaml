coexpression:
  scale: correlation # correlation | covariance
  weights: equal # equal | sample_size
  l1: [0.4, 0.287, 0.206, 0.147, 0.106, 0.0757, 0.0543, 0.0389, 0.0279, 0.02]
  l2: [0.2, 0.0956, 0.0457, 0.0219, 0.0105, 0.005]
  permutations: 1000
