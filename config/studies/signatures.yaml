signatures:
  families: [analytes, differences, sums] # single analytes, and pairs of their z-scores
  top_pairs: 100 # pairs kept for the solver, by |MCC|; null keeps all that pass
  alpha: 1 # features that must tell each case from each control
  beta: 1 # features that must agree on each two people of one class
  inseparable: paper # cap | prune | fixed; paper: as it did on ADNI, and cap on your own table
  fixed_size: null # for `fixed`; null: the size of the signature with APOE, capped
  nodes: 200000000 # work allowed for each stage of a proof; other contrasts get a twentieth
  permutations: 1000
  matched_draws: 5 # size-matched samples, to show how much the draw matters
  heat_map_colours: safe # safe (blue to red) | paper (green to red)
  saved_contrast: null # whose signatures go to models/; null: the main contrast
  score: # apply a saved signature to another table
    table: null
    model: null # a file from results/signatures/models/
    id: id
    outcome: null # with it, accuracy is measured
    case: null
    control: null
    log: true # take log10 wherever the model did; false if the table is logged already
    ldd: null # analyte, ldd: readings are raised to half the limit
    rescale: false # true: z-score on the new table, as for another assay
