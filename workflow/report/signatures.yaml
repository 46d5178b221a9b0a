title: Plasma protein signatures
citation: Johnstone et al. 2012, PLoS ONE 7(4):e34341, doi:10.1371/journal.pone.0034341
about: >-
  Which few proteins tell every case from every control? An entropy filter makes each feature
  binary, and the smallest set that separates all pairs of people is the signature. The paper chose
  it on everyone before cross-validating; here it is also chosen afresh inside each fold.
claim: >-
  Eleven plasma analytes, or eight differences between analytes, tell people with MCI who later
  develop Alzheimer's disease from controls, with a cross-validated MCC of 0.64 and 0.74.
methods: >-
  Features ({{ families | join(", ") }}) were made binary by Fayyad and Irani's entropy filter. A
  signature was the smallest set that solved the ({{ alpha }}, {{ beta }})-k feature set problem
  over the passing analytes, or over {{ "the best %d" % top_pairs if top_pairs else "all" }} passing
  pairs. Accuracy was averaged over ten classifiers in stratified cross-validation of up to ten
  folds, with features chosen once on everyone (as published) and again within each training fold
  (nested). The nested pipeline, with a linear discriminant, was tested against {{ permutations }}
  permutations of the labels within folds (seed {{ seed }}).
substitutes:
  - >-
    The paper's ten WEKA classifiers are not named in its text, so ten common ones stand in.
  - >-
    The paper gives no formula for coverage; here it is the number of case-control pairs that each
    member separates, summed.
  - >-
    Heat maps are ordered by optimal leaf ordering and 2-opt, in place of the paper's memetic
    algorithm.
  - >-
    The analytes of the paper's signatures and of Ray et al. are matched to this panel by a
    model-labelled table of names.
first_columns: # of wide tables, so that what matters is seen without scrolling
  validated/evaluations.tsv: [contrast, features, protocol, mcc_published, mcc_nested, sensitivity_published, sample]
  validated/accuracy.tsv: [contrast, features, k, mcc_published, mcc_nested, mcc_low, mcc_high, p, p_fwer]
  published/signatures.tsv: [contrast, features, k, proved, members]
  published/treatments.tsv: [contrast, treatment, k, proved, members]
items:
  - id: X1
    title: Accuracy, as published and nested
    standing: both
    caption: >-
      A diamond is the paper's protocol: features chosen on everyone, then cross-validated. A dot
      repeats the choice inside each fold, and is what to expect in new people from the same
      population. MCC is 0 for guessing and 1 for no error. `p` tests the whole pipeline against
      shuffled labels.
    figures: [accuracy]
    tables:
      - file: validated/accuracy.tsv
  - id: X2
    title: Against shuffled labels
    standing: validated
    caption: >-
      Filter, selection and a linear discriminant are rerun in every fold of every shuffle. A
      signature holds up if the line lies beyond the grey. A spike at 0 is shuffles in which nothing
      passed the filter, or everyone was put in one class.
    figures: ["null"]
  - id: X3
    title: ROC curves
    standing: both
    caption: >-
      Held-out scores of the logistic model, pooled over folds. The gap between the curves is what
      choosing features on the test people adds.
    figures: [roc]
  - id: X4
    title: How often each analyte is chosen
    standing: validated
    caption: >-
      The share of folds whose signature uses the analyte. Short bars are members that another
      sample would replace. In a pair, even a long bar can be an idle partner of a strong analyte.
    figures: [stability]
    tables:
      - file: validated/stability.tsv
        where: contrast in ['control_vs_case', 'control_vs_progressor'] and kind == 'feature' and in_signature
  - id: X5
    title: Against simpler models
    standing: both
    caption: >-
      All on the same folds. `covariates` uses no protein, and `penalised_logistic` uses all of them
      with no selection. A signature earns its keep only if its nested MCC matches or beats theirs.
    figures: [rivals]
    tables:
      - file: validated/evaluations.tsv
        where: item == 'baseline'
  - id: X6
    title: A saved signature in another cohort
    standing: validated
    caption: >-
      The accuracy of one fixed logistic model in the people of `signatures.score.table`. It is an
      independent test only if none of them was used to fit it.
    tables:
      - file: validated/scored.tsv
    otherwise: Set `signatures.score` to score another table.
  - id: S1
    title: The groups
    standing: descriptive
    caption: >-
      A signature can pick up anything in which the groups differ, such as age or genotype. Ranges
      are left out, since each end is one person's value.
    tables:
      - file: cohort.tsv
        title: People after each join and exclusion
      - file: published/demographics.tsv
      - file: published/group_tests.tsv
        title: Each two groups
  - id: S2
    title: Analytes dropped as undetectable
    standing: descriptive
    caption: >-
      The share of readings under the detection limit in each group. A small `q` means that dropping
      the analyte may have hidden a difference.
    tables:
      - file: published/undetectable.tsv
        sort: [p]
    otherwise: No analyte was dropped, or no detection limits were given.
  - id: S3
    title: The 18 proteins of Ray et al.
    standing: published
    caption: >-
      Whether each was measured, differs in the main contrast, and passes the filter. Names are
      matched by a model-labelled table: check `feature`.
    tables:
      - file: published/known.tsv
        where: list == 'ray_2007'
  - id: S4
    title: One analyte at a time
    standing: both
    caption: >-
      Welch's tests. The paper lists those above the dashed line (p under 0.01); blue points also
      pass a false discovery rate of 5% within their contrast.
    figures: [welch]
    tables:
      - file: published/tests.tsv
        where: contrast in ['control_vs_case', 'control_vs_progressor'] and p < 0.01
  - id: S5
    title: Analytes that pass the entropy filter
    standing: published
    optimistic: true
    caption: >-
      Each analyte is cut where it best splits the classes, and kept if the gain pays for describing
      the cut (`margin`, in bits). The MCC is on the people who placed the cut; X1 has the fair
      figure.
    figures: [filter]
    tables:
      - file: published/filter.tsv
        where: contrast in ['control_vs_case', 'control_vs_progressor'] and features == 'analytes'
    otherwise: No analyte passes the filter.
  - id: S6
    title: The APOE protein by genotype
    standing: descriptive
    caption: >-
      If the protein follows the genotype within each group, its place in a signature may only stand
      for the genotype. Means of under five people are not shown, and groups of under four are not
      tested.
    figures: [apoe]
    tables:
      - file: published/apoe.tsv
      - file: published/apoe_tests.tsv
    otherwise: It needs the APOE protein, and a covariate `apoe` or `apoe4`.
  - id: S7
    title: Signatures of single analytes
    standing: published
    caption: >-
      The fewest analytes that tell every case from every control. `proved` says that no smaller or
      better-covering set exists; `equally_small` counts the sets of that size. Each column of the
      heat map averages five or more people.
    figures: [heat_map_analytes]
    tables:
      - file: published/signatures.tsv
        where: contrast.str.fullmatch('control_vs_(case|progressor)(_without_apoe)?') and features == 'analytes'
        title: Signatures
      - file: published/treatments.tsv
        where: contrast.str.fullmatch('control_vs_(case|progressor)(_without_apoe)?')
        title: The three treatments of inseparable pairs
  - id: S8
    title: Their accuracy, and that of their rivals
    standing: both
    optimistic: true
    caption: >-
      Means over ten classifiers: by folds (`cv`), and on the half learnt from (`train`) and the
      other (`test`). `best_by_p` is as many analytes by p-value; `paper_3a` and `paper_3b` are the
      paper's own lists. Read each `_published` column beside its `_nested` one.
    figures: [classifiers]
    tables:
      - file: validated/evaluations.tsv
        where: item == 'S8'
  - id: S9
    title: Selecting again on size-matched groups
    standing: both
    optimistic: true
    caption: >-
      The larger class is cut to the size of the smaller, matched on age and sex; `transfer` tests
      those left out. The last table shows how much the random part of matching matters.
    tables:
      - file: published/signatures.tsv
        where: contrast.str.contains('_matched')
        title: Signatures
      - file: validated/evaluations.tsv
        where: item == 'S9'
        title: Accuracy
      - file: validated/evaluations.tsv
        where: item == 'matching'
        title: Other matched samples
    otherwise: The classes are already of like size.
  - id: S10
    title: Within each sex and age half
    standing: both
    optimistic: true
    caption: >-
      The main signature, cross-validated in size-matched strata. They are small, so compare the
      intervals and not the points.
    tables:
      - file: validated/evaluations.tsv
        where: item == 'S10'
    otherwise: It needs the covariate `age` or `sex`, and four people of each class in a stratum.
  - id: S11
    title: People of genotype e3/e3
    standing: both
    optimistic: true
    caption: >-
      With the genotype held fixed, what is left cannot be due to it. `all_passing` uses every
      analyte that passes the filter.
    figures: [heat_map_e3e3]
    tables:
      - file: published/signatures.tsv
        where: contrast.str.contains('_e3e3')
        title: Signatures
      - file: validated/evaluations.tsv
        where: item == 'S11'
        title: Accuracy
    otherwise: It needs the covariate `apoe`, and four people of each class with e3/e3.
  - id: S12
    title: Covariates alone
    standing: both
    caption: >-
      Ten classifiers on the covariates (for ADNI: age, sex and genotype). This is the accuracy to
      be had with no assay.
    tables:
      - file: validated/evaluations.tsv
        where: features == 'covariates' and item == 'S12'
    otherwise: It needs covariates and classes of unlike size; see X5.
  - id: S13
    title: Signatures of differences
    standing: both
    optimistic: true
    caption: >-
      A feature A|B is the z-score of A less that of B. With thousands of them to choose from, the
      published protocol finds accuracy even in noise, so rely on the `_nested` columns.
    figures: [heat_map_differences]
    tables:
      - file: published/signatures.tsv
        where: contrast.str.fullmatch('control_vs_(case|progressor)(_without_apoe)?') and features == 'differences'
        title: Signatures
      - file: validated/evaluations.tsv
        where: item == 'S13'
        title: Accuracy
    otherwise: "`families` does not list differences."
  - id: S14
    title: Differences against as many single analytes
    standing: both
    optimistic: true
    caption: >-
      As many analytes as the signature of differences uses, chosen as the best set of that size or
      by p-value. Compare `mcc_nested` with that of S13.
    tables:
      - file: validated/evaluations.tsv
        where: item == 'S14'
    otherwise: "`families` does not list differences."
  - id: S15
    title: Signatures of sums
    standing: both
    optimistic: true
    caption: >-
      As S13, with the sum of two z-scores.
    figures: [heat_map_sums]
    tables:
      - file: published/signatures.tsv
        where: contrast.str.fullmatch('control_vs_(case|progressor)(_without_apoe)?') and features == 'sums'
        title: Signatures
      - file: validated/evaluations.tsv
        where: item == 'S15'
        title: Accuracy
    otherwise: "`families` does not list sums."
  - id: S16
    title: The progressors' signatures in people with AD
    standing: published
    caption: >-
      `sensitivity_published` is the share called cases. These people had no part in the selection,
      but without controls among them it says nothing of specificity.
    tables:
      - file: validated/evaluations.tsv
        where: item == 'S16'
    otherwise: It needs ADNI's group of people with AD at baseline.
  - id: S17
    title: Single analytes in AD
    standing: published
    caption: >-
      Welch's tests with p under 0.01, and the analytes that pass the filter, for controls against
      AD.
    tables:
      - file: published/tests.tsv
        where: contrast == 'control_vs_ad' and p < 0.01
      - file: published/filter.tsv
        where: contrast == 'control_vs_ad' and features == 'analytes'
    otherwise: It needs ADNI's group of people with AD at baseline.
  - id: S18
    title: Signatures of AD
    standing: both
    optimistic: true
    caption: >-
      With `prune`, people in inseparable pairs are set aside, the filter is rerun, and they return
      for classification. Inside folds, demands are capped instead.
    figures: [heat_map_ad]
    tables:
      - file: published/signatures.tsv
        where: contrast.str.startswith('control_vs_ad')
        title: Signatures
      - file: validated/evaluations.tsv
        where: item == 'S18'
        title: Accuracy
    otherwise: It needs ADNI's group of people with AD at baseline.
  - id: S19
    title: The signatures of AD in progressors
    standing: both
    optimistic: true
    caption: >-
      Classifiers learn afresh from matched controls and progressors. The controls also chose the
      features, which the `_nested` columns correct.
    tables:
      - file: validated/evaluations.tsv
        where: item == 'S19'
    otherwise: It needs ADNI's group of people with AD at baseline.
  - id: S20
    title: Progressors against other MCI
    standing: both
    optimistic: true
    caption: >-
      The clinically useful question, with and without those who reverted to normal. One analyte in
      twenty has p under 0.05 by chance.
    tables:
      - file: published/tests.tsv
        where: contrast.str.fullmatch('mci_other_vs_progressor(_no_reverters)?') and p < 0.05
      - file: validated/evaluations.tsv
        where: item == 'S20'
        title: Accuracy
    otherwise: It needs ADNI's groups of MCI.
  - id: S21
    title: Baseline signatures at month 12
    standing: both
    optimistic: true
    caption: >-
      As published, models are tested on later samples of the very people they learnt from. Nested,
      each person is scored by features and models that never saw them.
    figures: [month12]
    tables:
      - file: validated/evaluations.tsv
        where: item == 'S21'
    otherwise: It needs samples from month 12.
  - id: S22
    title: Signatures of change in single analytes
    standing: both
    optimistic: true
    caption: >-
      Features are changes in log10 over 12 months, among analytes whose mean change in controls is
      within 20%. That rule reads the labels, so it too is repeated inside each fold.
    tables:
      - file: published/signatures.tsv
        where: contrast.str.match('control.*_change') and features == 'analytes'
        title: Signatures
      - file: validated/evaluations.tsv
        where: item == 'S22'
        title: Accuracy
    otherwise: It needs samples from month 12.
  - id: S23
    title: Signatures of change in pairs
    standing: both
    optimistic: true
    caption: >-
      As S22, for the change in a difference or sum of z-scores.
    tables:
      - file: published/signatures.tsv
        where: contrast.str.match('control.*_change') and features != 'analytes'
        title: Signatures
      - file: validated/evaluations.tsv
        where: item == 'S23'
        title: Accuracy
    otherwise: It needs samples from month 12.
  - id: S24
    title: Change in progressors against other MCI
    standing: both
    optimistic: true
    caption: >-
      Signatures selected on these people, and those of S22 and S23 cross-validated on a
      size-matched sample of them.
    tables:
      - file: validated/evaluations.tsv
        where: item == 'S24'
    otherwise: It needs ADNI's groups of MCI, with samples from month 12.
  - id: S25
    title: The measure and the classifiers
    standing: descriptive
    caption: >-
      MCC is (TP x TN - FP x FN) over the square root of (TP + FP)(TP + FN)(TN + FP)(TN + FN), and 0
      if everyone is put in one class. Each measure is averaged over these ten classifiers.
    tables:
      - file: validated/classifiers.tsv
        where: contrast in ['control_vs_case', 'control_vs_progressor']
