PYTHON ?= python3
VENV ?= .venv
CORES ?= 2
RUN = $(VENV)/bin/python -m

.PHONY: demo install test lint bench pins test-browser test-conda test-faults test-package test-slurm

demo: install
	$(RUN) snakemake --profile config/profiles/laptop --cores $(CORES)

install: $(VENV)/installed

$(VENV)/installed: pyproject.toml envs/pins.txt
	@$(PYTHON) -c 'import sys; sys.exit("adniflow needs Python 3.11 or newer: make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv $(VENV)
	$(RUN) pip install --quiet --constraint envs/pins.txt --editable '.[dev,examples,slurm]'
	$(RUN) compileall -q workflow/src
	touch $@

lint: install
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(VENV)/bin/lint-imports
	$(VENV)/bin/snakefmt --check Snakefile workflow/rules
	$(RUN) snakemake --lint

test: lint
	$(RUN) pytest --numprocesses $(CORES) --dist loadfile

# These need more than Python; docs/running.md says what.
test-browser test-faults test-package test-slurm: test-%: install
	$(RUN) pytest -m $*

test-conda: install build/conda/base
	$(RUN) pytest -m conda

build/conda/base:
	$(firstword $(shell command -v micromamba || command -v mamba) conda) create --yes --quiet \
		--prefix $(CURDIR)/$@ --override-channels --channel conda-forge conda

bench: install
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 MKL_NUM_THREADS=1 NUMBA_NUM_THREADS=1 \
		$(RUN) tests.benchmarks $(TASKS)

# Needs uv. Resolves for every platform and Python version at once.
pins:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file envs/pins.txt
