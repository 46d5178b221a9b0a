"""What `adniflow check` prints: every input read as the workflow would, short of the genotypes."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from adniflow.settings.catalogue import ADSP, CLINICAL
from adniflow.settings.export import export_at, vintage
from adniflow.settings.files import files_in, is_made
from adniflow.settings.plan import Plan
from adniflow.sources import studies
from adniflow.sources.adni.clinical import Clinical, read_clinical, table_checks
from adniflow.sources.brain import read_brain
from adniflow.sources.burden import read_burden
from adniflow.sources.checks import check_cohort
from adniflow.sources.gene_ids import read_gene_ids
from adniflow.sources.gene_sets import read_gene_sets
from adniflow.sources.genotyped import check_samples, match_people
from adniflow.sources.mouse import read_mice
from adniflow.sources.networks import network_layout
from adniflow.sources.variants.annotation import Annotation
from adniflow.sources.variants.carriers import check_builds
from adniflow.sources.variants.vcf import Vcf
from adniflow.tables.errors import InputError
from adniflow.tables.tidy import Record

Checks = Iterable[Callable[[], object]]


def report_readiness(given: Mapping[str, Any], name: str) -> bool:
    """Print the state of each study. Returns whether a run could go through."""
    plan = Plan(given, name)
    if plan.simulated:
        print("No input is configured, so these studies are ready to run on simulated data:")
        print(*plan.studies, sep=", ")
        return not _tell(plan.problems())
    problems = _tell([*plan.problems(), *_failures([plan.require])])
    clinical = None
    if any(map(plan.uses_clinical, plan.studies)):
        record = Record()
        print(f"\nADNI's people, in {plan.config['adni']['export']}")
        export = export_at(plan.config["adni"]["export"])
        _list_files(export.folder, CLINICAL)
        if not (bad := _tell(_failures(table_checks(export)))):
            try:
                clinical = read_clinical(export, plan.config["adni"]["diagnosis_cutoff"], record)
            except InputError as error:
                bad = _tell([error])
        problems += bad
        _list_counts(record)
    for study in plan.config["studies"]:
        if study in plan.skipped:
            print(f"\n{study}: not ready\n  missing: {plan.skipped[study]}")
            continue
        for cohort in plan.cohorts if study == "rare_variants" else [None]:
            problems += _study(plan, study, cohort, clinical)
    return not problems


def _study(plan: Plan, study: str, cohort: str | None, clinical: Clinical | None) -> int:
    settings, record = plan.inputs(study, cohort), Record()
    needs_people = cohort == "adni" if cohort else plan.from_adni(study)
    waiting = needs_people and not clinical
    resources = [*settings.get("gene_sets", []), *(plan.network_paths.values() if cohort else [])]
    pending = [
        path
        for path in files_in([*resources, *plan.tables(study, cohort)])
        if is_made(path) and not Path(path).exists()
    ]
    checks: list[Callable[[], object]] = [
        partial(read_gene_sets, [path])
        if path in settings["gene_sets"]
        else partial(network_layout, path)
        for path in resources
        if path not in pending
    ]
    if not waiting and settings["table"] not in pending:
        checks.append(
            partial(_read_cohort, plan, study, cohort, clinical if needs_people else None, record)
        )
    if cohort:
        checks += [partial(_same_build, path, settings["annotation"]) for path in settings["vcf"]]
    failures = _failures([*checks, *_optional_inputs(plan, study)])
    label = f"{study} ({cohort})" if cohort else study
    print(f"\n{label}: {'not ready' if failures or waiting else 'ready'}")
    if plan.kinds(study) or cohort == "adsp":
        _list_files(settings["export"], plan.kinds(study) or ADSP)
    for path in filter(
        None, [settings["table"], *settings.get("vcf", []), *settings.get("annotation", [])]
    ):
        print(f"  uses {path}")
    for path in pending:
        print(f"  will fetch {path}")
    _list_counts(record)
    if waiting:
        print("  waits for the problems with ADNI's people, above")
    return _tell(failures)


def _read_cohort(
    plan: Plan, study: str, cohort: str | None, clinical: Clinical | None, record: Record
) -> None:
    settings = plan.inputs(study, cohort)
    if cohort and settings["vcf"]:
        return check_samples(settings, clinical, record)
    if cohort and settings["burden"]:
        samples, _ = read_burden(settings["burden"], settings["id"])
        people = match_people(settings, clinical, samples, None, record).cohort
    elif study == "enrichment":
        people = studies.enrichment_cohort(settings, clinical, record)
    elif study == "coexpression":
        people = studies.coexpression_cohort(settings, clinical, record)[0]
    elif study == "signatures":
        people = studies.signatures_cohort(settings, clinical, record)[0]
    else:
        return None  # the plan has said what is missing
    return check_cohort(people, settings.get("stages", []), plan.source(study, cohort))


def _optional_inputs(plan: Plan, study: str) -> Checks:
    settings = plan.config[study]
    if study == "enrichment" and settings["mouse"]["table"]:
        yield partial(read_mice, settings["mouse"], Record())
    if study == "rare_variants" and all(Path(path).exists() for path in plan.gene_ids):
        for dataset in settings["brain"].values():
            yield partial(read_brain, dataset, read_gene_ids(*plan.gene_ids).resolve)


def _same_build(path: str, annotations: list[str]) -> None:
    for annotation in annotations:
        check_builds(Vcf.open(path), annotation, Annotation(annotation).build)


def _failures(checks: Checks) -> list[InputError]:
    found = {}
    for check in checks:
        try:
            check()
        except InputError as error:
            found[str(error)] = error
    return list(found.values())


def _tell(problems: Iterable[InputError]) -> int:
    lines = [f"  problem: {problem}" for problem in problems]
    for line in lines:
        print(line)
    return len(lines)


def _list_files(folder: str, kinds: Iterable[str]) -> None:
    for choice in map(export_at(folder).choose, kinds):
        if choice.location:
            print(f"  uses {choice.location} ({vintage(choice.location) or 'undated'})")
        for location, why in choice.ignored.items():
            print(f"  ignores {location}: {why}")


def _list_counts(record: Record) -> None:
    for step, n in record.steps:
        print(f"  {n:>7,} {step}")
