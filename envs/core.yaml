# For every job that reads no VCF. Versions follow pins.txt.
# pip brings what conda-forge lacks at the pinned version, and what depends on that.
channels: [conda-forge]
dependencies:
  - python=3.11
  - beautifulsoup4=4.15.0
  - jinja2=3.1.6
  - jsonschema=4.26.0
  - networkx=3.6.1
  - numpy=2.4.6
  - openpyxl=3.1.5
  - scikit-learn=1.9.1
  - scipy=1.17.1
  - pip
  - pip:
      - filelock==4.7.0
      - matplotlib==3.11.2
      - numba==0.68.1
      - pandas==3.1.2
      - pillow==13.0.0
      - pooch==1.9.0
      - pulp==3.3.2
      - pyyaml==6.0.5
      - statsmodels==0.15.0
      - tqdm==4.70.2
