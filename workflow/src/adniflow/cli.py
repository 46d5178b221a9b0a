"""The `adniflow` command."""

import argparse
import os
import sys
from pathlib import Path

import yaml

from adniflow.settings.config import ROOT, read_yaml
from adniflow.tables.errors import InputError

CONFIG = "config.yaml"
PROFILES = ROOT / "config/profiles"


def main() -> None:
    if sys.argv[1:2] == ["run"]:
        command = [sys.executable, "-m", "snakemake", *snakemake_arguments(sys.argv[2:])]
        os.execv(sys.executable, command)
    parser = argparse.ArgumentParser(
        prog="adniflow", description="Four ADNI studies, rerun and validated."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("init", help="make a folder with a starter config").add_argument(
        "folder", type=Path
    )
    checking = commands.add_parser(
        "check", help="check every input, and say which studies are ready"
    )
    checking.add_argument("config", nargs="?", type=Path, help=f"by default {CONFIG}")
    checking.add_argument("--configfile", type=Path, help="the same, as Snakemake spells it")
    checking.add_argument(
        "--directory", "-d", type=Path, default=Path(), help="the working directory"
    )
    commands.add_parser("run", help="run the workflow; takes any of Snakemake's arguments")
    arguments = parser.parse_args()
    try:
        if arguments.command == "init":
            init(arguments.folder)
        else:
            sys.exit(check(arguments.config or arguments.configfile, arguments.directory))
    except InputError as error:
        sys.exit(f"Input error: {error}")


def init(folder: Path) -> None:
    if (folder / CONFIG).exists():
        raise InputError(folder / CONFIG, "it exists already", "Edit it, or choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / CONFIG).write_bytes((ROOT / "config/examples/starter.yaml").read_bytes())
    print(f"Wrote {folder / CONFIG}. Edit it; then, in that folder: adniflow check, adniflow run")


def check(path: Path | None, directory: Path) -> int:
    from adniflow.readiness import report_readiness  # slow to import

    if path is None and (directory / CONFIG).exists():
        path = directory / CONFIG
    try:
        given = read_yaml(path) if path else {}
        os.chdir(directory)
    except (OSError, ValueError, yaml.YAMLError) as error:
        raise InputError(path or directory, f"it cannot be read ({error})", "Correct it") from None
    if not isinstance(given, dict | None):
        raise InputError(path, "it is not a mapping of keys to values", "See config/README.md")
    return 0 if report_readiness(given or {}, str(path or "config")) else 1


def snakemake_arguments(given: list[str]) -> list[str]:
    """Add the Snakefile, the laptop profile and the folder's config, unless they are given."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--profile", default="laptop")
    known, rest = parser.parse_known_args(given)
    parser.add_argument("--directory", "-d", type=Path, default=Path())
    config = parser.parse_known_args(given)[0].directory / CONFIG
    named = any(argument.startswith("--configfile") for argument in rest)
    ours = ["--configfile", str(config)] if config.exists() and not named else []
    shipped = known.profile in ("laptop", "slurm") and not Path(known.profile).exists()
    profile = PROFILES / known.profile if shipped else known.profile
    return [*ours, "--profile", str(profile), "--snakefile", str(ROOT / "Snakefile"), *rest]
