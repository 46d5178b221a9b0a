title: CSF gene-set enrichment
citation: >-
  Likelihood ratio statistics for gene set enrichment in Alzheimer's disease pathways; R package
  gsLRT.
about: >-
  Which sets of CSF proteins tell cases from controls? Each protein gets a likelihood ratio from
  a logistic model, and each set the sum of its members'.
claim: >-
  Sets of CSF proteins, above all those of lipid metabolism, differ between people with
  Alzheimer's disease and controls.
methods: >-
  Each protein was z-scored and tested by the Bartlett-corrected likelihood ratio of two nested
  logistic models{% if covariates %}, adjusted for {{ covariates | join(", ") }}{% endif %}.
  {% if interactions %}Interactions were tested with {{ interactions | join(", ") }}. {% endif %}Sets
  with {{ set_sizes[0] }} to {{ set_sizes[1] }} measured members were scored by the sum of their
  members' ratios, and identical sets were merged. Published p-values come from
  {{ permutations }} shuffles of the tested column, shared by all proteins. Validated p-values
  come from {{ validated_permutations or [[10 * permutations, 20000] | min, permutations] | max }}
  shuffles of its residual on the null model, which held the square of any continuous interacting
  covariate. Within each test they were adjusted by the Westfall-Young step-down method and by
  that of Benjamini and Hochberg. The seed was {{ seed }}.
substitutes:
  - The paper's mouse data are not public; the comparison uses the mouse table that you supply.
  - >-
    The authors' map from assay names to genes is not public. Ours is model-labelled, so some sets
    have other members than in the paper.
  - >-
    The paper names its comparator ROAST, but its code calls limma's romer. Both kinds of test
    are run here, each under its own name.
items:
  - id: E1
    title: Who was analysed
    standing: descriptive
    caption: The count after each exclusion, and the two groups that remain.
    tables: [{file: cohort.tsv}, {file: demographics.tsv}]
  - id: E2
    title: Gene sets
    standing: descriptive
    caption: >-
      Sets with enough measured members. Sets with the same members are tested once, under the
      first name; the others are its aliases.
    tables: [{file: sets.tsv}]
  - id: X2
    title: How many sets survive
    standing: both
    caption: >-
      Sets at 0.05 by each rule. Compare the published count with the count expected by chance;
      overlapping sets make it vary widely. `by_q` holds the false discovery rate at 5%, and
      `by_p_fwer` the chance of any false set. `findings` counts overlapping sets once.
    tables: [{file: validated/counts.tsv}]
  - id: E3
    title: Sets that differ between cases and controls
    standing: both
    optimistic: true
    caption: >-
      The paper's p is not adjusted for the number of sets; the family-wise p is, so trust a set
      whose blue bar passes the dashed line. Blue can be the longer bar because it rests on more
      shuffles. The test has no direction.
    figures: [top_sets_main]
    tables:
      - {file: published/sets.tsv, title: Published, where: "test == 'main'"}
      - {file: validated/sets.tsv, title: Validated, where: "test == 'main'"}
  - id: E4
    title: Sets whose effect depends on sex
    standing: both
    optimistic: true
    caption: >-
      Read as the main effect. The published p also depends on which sex is coded 1; the
      validated one does not.
    figures: [top_sets_sex]
    tables:
      - {file: published/sets.tsv, title: Published, where: "test.str.lower() == 'sex'"}
      - {file: validated/sets.tsv, title: Validated, where: "test.str.lower() == 'sex'"}
    otherwise: "`enrichment.interactions` names no covariate called sex."
  - id: E5
    title: Sets whose effect depends on age
    standing: both
    optimistic: true
    caption: >-
      If risk does not rise in a straight line with age, the published test reports any protein
      that follows age as an interaction. The validated model holds age squared.
    figures: [top_sets_age]
    tables:
      - {file: published/sets.tsv, title: Published, where: "test.str.lower() == 'age'"}
      - {file: validated/sets.tsv, title: Validated, where: "test.str.lower() == 'age'"}
    otherwise: "`enrichment.interactions` names no covariate called age."
  - id: E6
    title: Sets whose effect depends on APOE or another covariate
    standing: both
    optimistic: true
    caption: The paper announces the APOE test but reports no result. Read as the main effect.
    figures: [top_sets_other_*]
    tables:
      - file: published/sets.tsv
        title: Published
        where: "~test.str.lower().isin(['main', 'sex', 'age'])"
      - file: validated/sets.tsv
        title: Validated
        where: "~test.str.lower().isin(['main', 'sex', 'age'])"
    otherwise: "`enrichment.interactions` names no covariate besides sex and age."
  - id: E7
    title: Chi-square against permutation p-values
    standing: published
    caption: >-
      A point per set. The chi-square p assumes independent proteins, so it is too small for
      correlated ones, and their points fall below the line. A permutation p cannot go below one
      over the number of shuffles.
    figures: [chi_square]
  - id: X1
    title: Published against validated p-values
    standing: both
    caption: >-
      Both are unadjusted. Points leave the line where the proteins' correlation changes given
      the covariates, where the risk curves, or where the published shuffles run out.
    figures: [schemes]
  - id: E8
    title: The proteins behind the best sets
    standing: published
    caption: >-
      Up to ten members of each of the eight best sets. The last panel is for contrast: the
      paper's null set, locomotion, if it is null here too, or else the set with the least evidence. With no effect a
      ratio averages 1.
    figures: [protein_bars]
    tables:
      - {file: published/proteins.tsv, where: "test == 'main'"}
  - id: X4
    title: Distinct findings and their drivers
    standing: validated
    caption: >-
      A set repeats a stronger one if their common members give over half of its score. Each row
      is a set that repeats none; it is a finding if `p_fwer` is 0.05 or less. Where
      `p_without_driver` is large, one protein carries the set. That p is descriptive, as the
      driver was picked from the data.
    tables: [{file: validated/groups.tsv}]
  - id: X3
    title: Size and direction of the proteins' effects
    standing: validated
    caption: >-
      The leading proteins, given the covariates. Intervals are not adjusted for picking them. A
      separated protein splits the groups perfectly, which puts its ratio at a ceiling: read its
      Firth statistic and its effect instead.
    figures: [effects]
    tables: [{file: validated/proteins.tsv, where: "test == 'main'"}]
  - id: E9
    title: Sets in humans and in mice
    standing: both
    optimistic: true
    caption: >-
      The main effect on the proteins that both species have, without adjustment for APOE. The
      left panel is the paper's comparison; the right one allows for the number of sets.
    figures: [species_sets]
    tables:
      - {file: species/sets.tsv, title: Sets}
      - {file: species/mice.tsv, title: Mice}
      - {file: species/orthologs.tsv, title: Orthologs}
    otherwise: "`enrichment.mouse.table` is not set."
  - id: E10
    title: Proteins in humans and in mice
    standing: both
    optimistic: true
    caption: >-
      The ten proteins farthest from the line are named. Ratios grow with the sample and level
      off in a few mice, so the two axes are not comparable: compare the signed effects.
    figures: [species_statistics, species_effects]
    tables: [{file: species/proteins.tsv}]
    otherwise: "`enrichment.mouse.table` is not set."
  - id: E11
    title: Simulated power against rotation tests
    standing: published
    caption: >-
      Three of up to 20 sets cause the outcome in 152 simulated people; none of your data is
      used. A higher curve is better. The table gives the rates at p = 0.05.
    figures: [roc]
    tables: [{file: simulation/power.tsv}]
    otherwise: "`enrichment.simulation.trials` is 0."
  - id: E12
    title: Simulated false positives and set size
    standing: published
    caption: >-
      No gene has an effect. A fair test rejects about 5% of sets, and its line is flat: the 95%
      interval of the correlation should hold 0.
    figures: [set_size]
    tables: [{file: simulation/null.tsv}]
    otherwise: "`enrichment.simulation.trials` is 0."
