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
default-resources: {mem_mb: 2000, runtime: 60} # add slurm_account and slurm_partition here
