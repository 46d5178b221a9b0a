# For jobs that read or write VCFs. Versions follow pins.txt.
# pip brings what conda-forge lacks at the pinned version, and what depends on that.
channels: [conda-forge]
dependencies:
  - python=3.11
  - beautifulsoup4=4.15.0
  - jsonschema=4.26.0
  - numpy=2.4.6
  - openpyxl=3.1.5
  - scipy=1.17.1
  - pip
  - pip:
      - cyvcf2==0.35.1
      - pandas==3.1.2
      - pysam==0.24.1
      - pyyaml==6.0.5
      - tqdm==4.70.2
