# For jobs that read or write VCFs. Versions follow pins.txt.
channels: [conda-forge]
dependencies:
  - python=3.11
  - beautifulsoup4=4.15.0
  - jsonschema=4.26.0
  - numpy=2.4.6
  - openpyxl=3.1.5
  - pandas=3.1.2
  - pyyaml=6.0.5
  - scipy=1.17.1
  - tqdm=4.70.2
  - pip
  - pip:
      - cyvcf2==0.35.1
      - pysam==0.24.1
