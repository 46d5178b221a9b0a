"""What a config asks for: which studies run, and on which files."""

import gzip
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from adniflow.settings import simulated
from adniflow.settings.catalogue import ADSP, CLINICAL, GENOMES, KINDS, PANELS
from adniflow.settings.config import STUDIES, Config, complete, input_keys, overlay
from adniflow.settings.export import export_at
from adniflow.settings.files import DOWNLOADS, files_in, is_made, string_info
from adniflow.tables.errors import InputError, listing

_FILE_KEYS = (
    "table", "gene_sets", "pathways", "ldd", "month12", "vcf", "annotation", "annotate", "burden",
    "ancestry", "exclude", "network", "other_networks",
)  # fmt: skip
_PAPERS_SETS = ("h.all", "c2.cp.biocarta", "c2.cp.kegg", "c2.cp.reactome", "c2.cp", "c5.all")


class Plan:
    """The complete `config`, the `studies` that run, and why the others are `skipped`."""

    def __init__(self, given: Mapping[str, Any], name: str = "config") -> None:
        self.name, self.given, self.config = name, dict(given), complete(given, name)
        self.simulated = not self._names_real_input()
        if self.simulated:
            self.config = overlay(
                self.config, simulated.simulated_inputs(self.config["simulate"]["adsp"])
            )
        self._fill_defaults()
        own = "custom" if self.config["rare_variants"]["table"] else "adni"
        self.skipped_cohorts = {c: why for c in (own, "adsp") if (why := self._cohort_obstacle(c))}
        self.cohorts = [cohort for cohort in (own, "adsp") if cohort not in self.skipped_cohorts]
        self.skipped = {study: why for study in STUDIES if (why := self._obstacle(study))}
        self.studies = [study for study in STUDIES if study not in self.skipped]
        self.networks = list(self.network_paths)

    def check(self) -> None:
        """Refuse a config that contradicts itself or names a file that does not exist."""
        for problem in self.problems():
            raise problem

    def problems(self) -> Iterator[InputError]:
        sections = [*self.studies, *(["adsp"] if "adsp" in self.cohorts else [])]
        for key, path in [*self._named_files(sections), *(("gene_ids", p) for p in self.gene_ids)]:
            made = is_made(path) and (
                DOWNLOADS not in path or Path(path).name in self.config["downloads"]
            )
            if not made and not Path(path).is_file():
                cure = f"Correct `{key}`; a relative path starts at {Path.cwd()}"
                yield InputError(path, "no such file", cure)
        if old := self.config["compare_with"]:
            if not any((Path(old) / name).is_dir() for name in STUDIES):
                yield InputError(old, "it holds no results", "Correct `compare_with`")
            elif Path(old).resolve() == Path("results").resolve():
                cure = "Copy it elsewhere first, and name the copy in `compare_with`"
                yield InputError(old, "this run would overwrite it", cure)
        enrichment, variants = self.config["enrichment"], self.config["rare_variants"]
        covariates = enrichment["covariates"] or []
        if extra := [name for name in enrichment["interactions"] if name not in covariates]:
            problem = f"{listing(extra)} is not among the covariates"
            yield InputError(self.name, problem, "Add it there", place="enrichment.interactions")
        if variants["table"] and bool(variants["vcf"]) == bool(variants["burden"]):
            problem = "`table` needs either `vcf` or `burden`"
            yield InputError(self.name, problem, "Set one of the two", place="rare_variants")
        for section in ("rare_variants", "adsp"):
            if bool(self.config[section]["annotate"]["gff3"]) != bool(
                self.config[section]["annotate"]["fasta"]
            ):
                yield InputError(
                    self.name,
                    "`gff3` and `fasta` go together",
                    "Set both",
                    place=f"{section}.annotate",
                )

    def require(self, study: str | None = None) -> None:
        """Refuse a study that was asked for by name but cannot run; by default, those listed."""
        listed = self.config["studies"]
        named = (
            [study]
            if study
            else listed
            if len(set(listed)) < len(STUDIES) or not self.studies
            else []
        )
        if reasons := [
            f"{name} cannot run: {self.skipped[name]}" for name in named if name in self.skipped
        ]:
            raise InputError(self.name, "; ".join(reasons), "See config/README.md")

    def protect_results(self) -> None:
        """Refuse to simulate over real results, as a forgotten --configfile would."""
        for manifest in Path("results").glob("*/manifest.json") if self.simulated else []:
            if '"simulated": false' in manifest.read_text(encoding="utf-8"):
                problem = "it holds results of real data, which this simulated run would overwrite"
                cure = "Name your config with --configfile, or run elsewhere with --directory"
                raise InputError(Path("results").resolve(), problem, cure)

    def from_adni(self, study: str) -> bool:
        """Whether a study reads ADNI's download, real or simulated, and not a user's table."""
        return not self.config[study]["table"]

    def uses_clinical(self, study: str) -> bool:
        return "adni" in self.cohorts if study == "rare_variants" else self.from_adni(study)

    def source(self, study: str, cohort: str | None = None) -> str:
        """Return the table or folder that a study's people come from."""
        settings = self.inputs(study, cohort)
        return str(settings["table"] or settings["export"])

    @property
    def network_paths(self) -> dict[str, str]:
        settings = self.config["rare_variants"]
        return {"main": settings["network"]} | settings["other_networks"]

    @property
    def gene_ids(self) -> list[str]:
        """The table of gene ids for rare variants, if any. Public networks need one."""
        if self.simulated:
            return [simulated.RESOURCES["gene_ids"]]
        public = any(path.startswith(DOWNLOADS) for path in self.network_paths.values())
        default = (
            f"{DOWNLOADS}/Homo_sapiens.gene_info.gz"
            if public and "rare_variants" in self.studies
            else None
        )
        return list(filter(None, [self.config["gene_ids"] or default]))

    @property
    def orthologs(self) -> str:
        return self.config["enrichment"].get("orthologs") or f"{DOWNLOADS}/HMD_HumanPhenotype.rpt"

    def inputs(self, study: str, cohort: str | None = None) -> Config:
        """Return the settings that decide the tidy tables of a study, or of one of its cohorts."""
        settings = {key: self.config[study][key] for key in input_keys(study)}
        settings |= {"export": self.config["adni"]["export"], "gene_ids": self.config["gene_ids"]}
        if cohort:
            settings |= {"cohort": cohort, "gene_ids": next(iter(self.gene_ids), None)}
            settings |= self._genotype_files(cohort)
        return settings

    def export_files(self, source: str, kinds: tuple[str, ...]) -> list[str]:
        """Return the chosen tables of some kinds; of a simulated download, just its folder."""
        if not (folder := self.config[source]["export"]) or self.simulated:
            return [folder] if folder else []
        return list(filter(None, map(export_at(folder).find, kinds)))

    def kinds(self, study: str) -> tuple[str, ...]:
        """Return the kinds of assay table that a study reads from ADNI's download."""
        if not self.from_adni(study) or study == "rare_variants":
            return ()
        return sum(PANELS[self.config[study].get("panel", "microarray")], ())

    def tables(self, study: str, cohort: str | None = None) -> list[str]:
        """Return the files that an ingest reads itself: neither clinical tables nor VCFs."""
        settings = self.inputs(study, cohort)
        keys = ("table", "pathways", "ldd", "month12", "burden", "ancestry", "exclude", "gene_ids")
        found = self.export_files("adsp", ADSP) if cohort == "adsp" else []
        if self.kinds(study):
            found = self.export_files("adni", self.kinds(study))
        return [*found, *filter(None, map(settings.get, keys))]

    def exported_files(self) -> list[str]:
        """Return all that the real downloads hold, used or not."""
        folders = (
            [] if self.simulated else [self.config[name]["export"] for name in ("adni", "adsp")]
        )
        return [file for folder in filter(None, folders) for file in export_at(folder).locations]

    def clinical_files(self) -> list[str]:
        return self.export_files("adni", CLINICAL)

    def _genotype_files(self, cohort: str) -> Config:
        settings = dict(self.config["rare_variants"])
        if cohort == "adsp":
            settings = self.config["adsp"] | dict.fromkeys(
                ("table", "burden", "ancestry", "covariates")
            )
        folder = None if cohort == "custom" else self.config[cohort]["export"]
        if folder and self.simulated:
            settings["vcf"] = simulated.VCFS[cohort]
        elif folder and not settings["burden"]:
            settings["vcf"] = settings["vcf"] or export_at(folder).vcfs()
            settings["annotation"] = settings["annotation"] or export_at(folder).annotations()
        if settings["annotate"]["gff3"]:
            settings["annotation"] = []
        return (
            settings if cohort == "adsp" else {key: settings[key] for key in ("vcf", "annotation")}
        )

    def _names_real_input(self) -> bool:
        config = self.config
        others = [
            config["adni"]["export"],
            config["adsp"]["export"],
            config["enrichment"]["mouse"]["table"],
            config["rare_variants"]["brain"],
            config["signatures"]["score"]["table"],
        ]
        return any(others) or any(self._named_files((*STUDIES, "adsp")))

    def _named_files(self, sections: Any) -> Iterator[tuple[str, str]]:
        for section in sections:
            for key in _FILE_KEYS:
                for path in files_in(self.config[section].get(key)):
                    for file in filter(None, (path, string_info(path))):
                        yield f"{section}.{key}", file

    def _fill_defaults(self) -> None:
        enrichment, variants = self.config["enrichment"], self.config["rare_variants"]
        papers = ["age", "sex", "apoe4"] if self.from_adni("enrichment") else []
        if enrichment["covariates"] is None:
            enrichment["covariates"] = papers
        if enrichment["interactions"] is None:
            enrichment["interactions"] = [
                n for n in ("sex", "age", "apoe4") if n in papers and n in enrichment["covariates"]
            ]
        enrichment["gene_sets"] = enrichment["gene_sets"] or [
            f"{DOWNLOADS}/{name}.v6.2.symbols.gmt" for name in _PAPERS_SETS
        ]
        variants["network"] = variants["network"] or f"{DOWNLOADS}/hippocampus_top.gz"

    def _obstacle(self, study: str) -> str | None:
        if study not in self.config["studies"]:
            return "it is not listed under `studies`"
        if study == "rare_variants":
            return None if self.cohorts else next(iter(self.skipped_cohorts.values()))
        if not self.from_adni(study):
            return None
        panel = PANELS[self.config[study].get("panel", "microarray")]
        return self._lacking("adni", [("diagnoses", "merged"), *panel], study)

    def _cohort_obstacle(self, cohort: str) -> str | None:
        if cohort == "custom":
            return None
        needed = [("phenotypes",)] if cohort == "adsp" else [("diagnoses", "merged")]
        if (why := self._lacking(cohort, needed, "rare_variants")) or self.simulated:
            return why
        files, section = (
            self._genotype_files(cohort),
            "adsp" if cohort == "adsp" else "rare_variants",
        )
        if self.config[section].get("burden"):
            return None
        if not files["vcf"]:
            title = f" (on LONI: '{GENOMES}')" * (cohort == "adni")
            return f"{self.config[cohort]['export']} holds no VCF{title}"
        if not (
            files["annotation"]
            or self.config[section]["annotate"]["gff3"]
            or _annotated(files["vcf"][0])
        ):
            return f"the VCFs are not annotated: set `{section}.annotation` or `{section}.annotate`"
        return None

    def _lacking(self, source: str, groups: Any, study: str) -> str | None:
        if not (folder := self.config[source]["export"]):
            return f"neither `{source}.export` nor `{study}.table` is set"
        titles = [KINDS[kinds[0]].title for kinds in groups if not self.export_files(source, kinds)]
        return f"{folder} lacks {listing(titles)}" if titles else None


def _annotated(vcf: str) -> bool:
    """Look at the header alone; whatever else is wrong with the file is told when it is read."""
    try:
        with (open if vcf.lower().endswith(".vcf") else gzip.open)(vcf, "rb") as stream:
            return bool(re.search(rb"##INFO=<ID=(CSQ|ANN|BCSQ|ANNOVAR_DATE),", stream.read(2**20)))
    except (OSError, EOFError):
        return True
