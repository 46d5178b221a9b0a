cores: all
resources: {mem_mb: 8000}
scheduler: greedy # starts jobs by priority, and without a solver
rerun-incomplete: true
max-checksum-file-size: 2GB # so that an unchanged tidy table reruns nothing
