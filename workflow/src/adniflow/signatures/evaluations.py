"""Which features are tested on whom: the paper's tables of accuracy, as data."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from adniflow.signatures.contrasts import SMALLEST_CLASS, Contrast, Study
from adniflow.signatures.features import Panel, Sample
from adniflow.signatures.splits import ages
from adniflow.stats.design import design_matrix

_WIDEST_FOR_ALL = 1000  # analytes; beyond it, ten classifiers on all of them take too long


@dataclass(frozen=True)
class Evaluation:
    """`features` are chosen on `source`; classifiers learn from `sample`, by a `protocol`:

    `cv` tests each fold; `train` and `test` learn from one half, and test it or the other;
    `month12` and `transfer` learn from everyone, and test the `target`.
    """

    item: str
    source: Contrast
    features: str
    sample: Contrast
    protocol: str = "cv"
    target: Contrast | None = None

    def labels(self) -> dict[str, str]:
        tested = self.target or self.sample
        return {
            "item": self.item,
            "contrast": self.source.name,
            "features": self.features,
            "sample": self.sample.name,
            "protocol": self.protocol,
            "tested": tested.name,
        }


def main_evaluations(study: Study, families: Sequence[str]) -> Iterator[Evaluation]:
    """Each signature, cross-validated on the people who chose it."""
    for contrast in study.contrasts:
        for family in families:
            for source in study.with_and_without_apoe(contrast):
                yield Evaluation(_item(contrast, family), source, family, contrast)


def further_evaluations(
    study: Study, settings: Mapping[str, Any], lists: Sequence[str]
) -> list[Evaluation]:
    """Everything else that the paper reports, and the baselines. `lists` are its own signatures."""
    families = settings["families"]
    usual = [family for family in families if family != "sums"]
    wanted = [
        *_on_main(study, families, lists),
        *_in_strata(study, usual[:1], settings["matched_draws"]),
        *_baselines(study),
        *_on_the_unmatched(study, usual),
        *_with_dementia(study, usual),
        *_over_time(study, usual, lists),
    ]
    return list(filter(_possible, wanted))


def _possible(evaluation: Evaluation) -> bool:
    """Whether there are people enough."""
    tested = evaluation.target or evaluation.sample
    return (
        evaluation.source.usable and evaluation.sample.usable and len(tested.rows) >= SMALLEST_CLASS
    )


def _item(contrast: Contrast, family: str) -> str:
    if contrast.of_changes:
        return "S24" if "mci" in contrast.name else "S22" if family == "analytes" else "S23"
    for part, item in (("matched", "S9"), ("e3e3", "S11"), ("_ad", "S18"), ("mci", "S20")):
        if part in contrast.name:
            return item
    return {"analytes": "S8", "differences": "S13", "sums": "S15"}[family]


def _samples(study: Study, contrast: Contrast) -> list[Contrast]:
    return [contrast, study.matched(contrast)] if study.is_unequal(contrast) else [contrast]


def _sources_and_samples(study: Study, contrast: Contrast) -> list[tuple[Contrast, Contrast]]:
    samples = _samples(study, contrast)
    return [(source, x) for source in study.with_and_without_apoe(contrast) for x in samples]


def _on_main(study: Study, families: Sequence[str], lists: Sequence[str]) -> Iterator[Evaluation]:
    """Signatures and their rivals, on everyone and size-matched, by folds and by halves."""
    main = study.main
    rivals = {name: "S13" if name.startswith("paper_5") else "S8" for name in lists}
    rivals.pop("paper_9a", None)
    if "analytes" in families:
        rivals["best_by_p"] = "S8"
    if len(study.names) <= _WIDEST_FOR_ALL:
        rivals["all_analytes"] = "S8"
    if "differences" in families:
        rivals |= {"fixed_like_differences": "S14", "best_by_p_like_differences": "S14"}
    for source, sample in _sources_and_samples(study, main):
        own = {family: _item(main, family) for family in families}
        for features, item in (own | rivals if source is main else own).items():
            for protocol in ("cv", "train", "test"):
                if not (features in own and sample is main and protocol == "cv"):
                    yield Evaluation(item, source, features, sample, protocol)
    for contrast in study.contrasts:
        if contrast.name.endswith("e3e3"):
            yield Evaluation("S11", contrast, "all_passing", contrast)


def _in_strata(study: Study, families: Sequence[str], draws: int) -> Iterator[Evaluation]:
    """Other draws of the matched sample; each sex; the younger and the older half."""
    main = study.main
    people, strata = study.people.iloc[main.rows], {}
    if "sex" in people and people["sex"].nunique() == 2:
        strata = {f"sex_{sex}": people["sex"] == sex for sex in sorted(set(people["sex"].dropna()))}
    if (years := ages(people)) is not None:
        strata |= {"younger": years <= years.median(), "older": years > years.median()}
    for family in families:
        for name, keep in strata.items():
            sample = study.matched(main.where(keep, name))
            for source in study.with_and_without_apoe(main):
                yield Evaluation("S10", source, family, sample)
        for draw in range(1, draws if study.is_unequal(main) else 0):
            yield Evaluation("matching", main, family, study.matched(main, draw))


def _on_the_unmatched(study: Study, families: Sequence[str]) -> Iterator[Evaluation]:
    """Models of a matched sample, tested on those whom matching left out."""
    for contrast, item in ((study.main, "S9"), (study.compare("control", "ad"), "S18")):
        if contrast.usable and study.is_unequal(contrast):
            matched = study.matched(contrast)
            rest = contrast.where(~np.isin(contrast.rows, matched.rows), "unmatched")
            for family in families:
                for source in study.with_and_without_apoe(matched if item == "S9" else contrast):
                    yield Evaluation(item, source, family, matched, "transfer", rest)


def _with_dementia(study: Study, families: Sequence[str]) -> Iterator[Evaluation]:
    """The progressors' signatures on people with AD, and the other way round."""
    ad = study.compare("control", "ad")
    demented = ad.where(ad.is_case, "cases")
    for family in families:
        for source, sample in _sources_and_samples(study, study.main):
            yield Evaluation("S16", source, family, sample, "transfer", demented)
        for source in study.with_and_without_apoe(ad):
            yield Evaluation("S18", source, family, study.matched(ad))
            yield Evaluation("S19", source, family, study.matched(study.main))


def _over_time(study: Study, families: Sequence[str], lists: Sequence[str]) -> Iterator[Evaluation]:
    """Baseline signatures at month 12, and signatures of change in other samples."""
    change, mci = study.changes("control", study.cases), study.changes("mci_other", "progressor")
    for family in families:
        for contrast in (study.main, study.compare("control", "ad")):
            for source, sample in _sources_and_samples(study, contrast):
                yield Evaluation("S21", source, family, sample, "month12", study.at_month12(sample))
        yield Evaluation(_item(change, family), change, family, study.matched(change))
        yield Evaluation("S24", change, family, study.matched(mci))
    if "paper_9a" in lists:
        yield from (Evaluation("S22", change, "paper_9a", x) for x in _samples(study, change))


def _baselines(study: Study) -> Iterator[Evaluation]:
    """The covariates alone, and a penalised model of all analytes, on the signatures' folds."""
    design = design_matrix(study.cohort.covariates)[:, 1:]
    covariates = Panel(pd.RangeIndex(design.shape[1]), design)
    for contrast in study.primary:
        yield Evaluation("baseline", contrast, "penalised_logistic", contrast)
        for sample in _samples(study, contrast) if contrast is study.main else [contrast]:
            alone = replace(sample, sample=Sample(covariates.take(sample.rows), sample.is_case))
            if design.size:
                item = "S12" if sample is not contrast else "baseline"
                yield Evaluation(item, alone, "covariates", alone)
