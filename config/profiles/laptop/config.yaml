cores: all
resources: {mem_mb: 8000}
scheduler: greedy # needs no solver, so jobs start at once
rerun-incomplete: true
max-checksum-file-size: 2GB # so that an unchanged tidy table reruns nothing
quiet: [reason, host] # also turns on the console of one line per job
