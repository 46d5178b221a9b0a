# The plan of the run, and the few helpers that rules share.

import os
import re
import sys

from snakemake.logging import logger as snakemake_logger
from snakemake.settings.enums import Quietness

from adniflow.console import BriefConsole
from adniflow.settings import simulated
from adniflow.settings.config import ROOT, STUDIES
from adniflow.settings.digest import code_digest, content_digest, file_stamps
from adniflow.settings.files import DOWNLOADS, EXAMPLES, SIMULATED, files_in, is_made, string_info
from adniflow.settings.plan import Plan
from adniflow.tables.errors import InputError

if " " in sys.executable:  # Snakemake does not quote it
    os.environ.update(PATH=os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()]))
    sys.executable = "python"


def announce_report():
    """Say where the report is, if this run made it or found it up to date."""
    if any(job.rule.name == "report" for job in workflow.dag.jobs):
        print(f"The report is at {os.path.abspath('results/report.html')}", file=sys.stderr)


output_settings = workflow.output_settings
if Quietness.REASON in (output_settings.quiet or ()) and not output_settings.dryrun:
    BriefConsole(workflow, announce_report).install(snakemake_logger)


def checked(function, *arguments):
    """Call a function of the plan. Bad input ends the run with one line."""
    try:
        return function(*arguments)
    except InputError as error:
        print(f"Input error: {error}", file=sys.stderr, flush=True)
        os._exit(1)  # Snakemake would wrap any exception in a traceback


PLAN = checked(Plan, config, ", ".join(map(str, workflow.configfiles)) or "config")
checked(PLAN.check)
config = PLAN.config
SHARDS = range(config["shards"])
RESULTS = {}  # by study: the files that its target makes and the report shows


wildcard_constraints:
    shard=r"\d+",
    part=r"\d+",
    study="|".join(STUDIES),
    cohort="adni|adsp|custom",
    standing="published|validated",


def pick(study, *keys):
    """Some of a study's settings, for `params`."""
    return {key: config[study][key] for key in keys}


def private(folder, *names):
    """Tables under results/private, by name."""
    return {name: f"results/private/{folder}/{name}.tsv" for name in names}


def tidy(folder, *more):
    """A study's checked tidy tables. Each of its rules lists them, even if it reads none."""
    return private(folder, "people", "covariates", "features", "checked", *more)


def tidy_genotypes(cohort="{cohort}"):
    """The tidy tables and genotypes of one cohort of the rare-variant study."""
    folder = f"rare_variants/{cohort}"
    return tidy(folder, "variants") | {"genotypes": f"results/private/{folder}/genotypes.npz"}


def ingested(folder, *more):
    """What an ingest writes: the tidy tables, with the counts and notes of how they came about."""
    return private(folder, "people", "covariates", "features", "steps", "notes", *more)


def adni_people(wanted=True):
    """ADNI's people and visits, for the jobs that need them."""
    files = private("adni", "people", "visits") if wanted else {}
    return {f"adni_{name}": path for name, path in files.items()}


def folders_of(study):
    """The folders under results/private that hold a study's tidy tables."""
    return [f"{study}/{cohort}" for cohort in PLAN.cohorts] if study == "rare_variants" else [study]


def user_files(*settings):
    """The files that settings name, for `input`."""
    return list(dict.fromkeys(files_in(settings)))


def stamps(*settings):
    """For `params`: Snakemake alone misses a new file that has an older date."""
    return file_stamps(path for path in files_in(settings) if not is_made(path))


def figures(study, group):
    """An output folder for `save_figures`."""
    folder = directory(f"results/{study}/figures/{group}")
    return report(folder, patterns=["{name}.png"], category=study, labels={"figure": "{name}"})


def scaled(base, per_input_mb=0):
    """Memory (MB) or time (minutes) that follows the size of the input, and the attempt."""

    def amount(wildcards, input, attempt):
        return int(base + (per_input_mb * input.size_mb if per_input_mb else 0)) * attempt

    return amount


def results_of(study):
    """A study's results. One that is asked for by name must be able to run."""
    checked(PLAN.require, study)
    return list(flatten(RESULTS[study]))
