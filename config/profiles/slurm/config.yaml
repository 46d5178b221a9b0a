executor: slurm
jobs: 100
cores: 4 # the width of a group of jobs
local-cores: 2
retries: 2 # each attempt asks for more memory and time
latency-wait: 30
scheduler: greedy
rerun-incomplete: true
max-checksum-file-size: 2GB
quiet: [reason, host]
# Short jobs that follow each other wait in the queue once. A group that spanned two studies
# would rerun both when one changed.
groups:
  enrichment_summary: enrichment_report
  enrichment_figures: enrichment_report
  rare_variants_summary: rare_variants_report
  rare_variants_figures: rare_variants_report
  coexpression_summary: coexpression_report
  coexpression_figures: coexpression_report
  signatures_summary: signatures_report
  signatures_figures: signatures_report
default-resources: {mem_mb: 2000, runtime: 60} # add slurm_account and slurm_partition here
