enrichment:
  set_sizes: [5, 99] # fewest and most measured members
  permutations: 2000 # of the published test
  validated_permutations: null # null: ten times as many, up to 20,000, and never fewer
  simulation: # the paper's comparison with ROAST; it uses none of your data
    trials: 50 # per scenario; 0 leaves it out
    permutations: 200
  mouse: # a mouse proteome to compare with
    table: null # a row per mouse
    id: id
    outcome: genotype
    case: null
    control: null
    covariates: []
    ignore: []
    proteins: null # a row per protein and a column per mouse; null: the other columns of `table`
    symbol: mouse_symbol # the column of `proteins` that names them
    symbols: mouse # mouse | human (already translated, so no ortholog table is needed)
  orthologs: null # an MGI report, or columns mouse_symbol and human_symbol; null: download MGI's
