"""Finding the analytes that the papers name among a panel's own spellings."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from adniflow.signatures.contrasts import Study
from adniflow.signatures.features import Features

_HEADER_WIDTH = 40  # ADNI's plasma file cuts names here


@dataclass(frozen=True)
class KnownLists:
    """`spellings`: `analyte`, `gene`, `header`, `aliases`. `lists`: `list`, `first`, `second`."""

    spellings: pd.DataFrame
    lists: pd.DataFrame

    def locate(self, genes: pd.Series) -> dict[str, str]:
        """Map the papers' names to features, the index of `genes`.

        The whole name is tried first, then without a unit, then the parts outside and inside
        brackets, then the gene. A spelling that fits two features is passed over.
        """
        names = genes.index.to_series().astype(str)
        forms = [
            names,
            names.str.replace(r"\s*\([^()]*\)$", "", regex=True),
            names.str.split("(").str[0],
            names.str.extract(r"\(([^()]*)\)", expand=False),
            genes,
        ]
        keys = [form.dropna().map(_key) for form in forms]
        found = {}
        for row in self.spellings.fillna("").itertuples():
            cut = row.header[:_HEADER_WIDTH]
            spelt = [row.analyte, row.gene, row.header, cut, *row.aliases.split(";")]
            wanted = {*map(_key, spelt), _key(row.header.split("(")[0])} - {""}
            fits = (form.index[form.isin(wanted)] for form in keys)
            if (fit := next((fit for fit in fits if len(fit) == 1), None)) is not None:
                found[row.analyte] = fit[0]
        return found

    def status(self, study: Study, tests: pd.DataFrame, passing: pd.DataFrame) -> pd.DataFrame:
        """Whether each listed analyte was measured and, in the main contrast, how it fares."""
        table = self.lists.melt("list", value_name="analyte", ignore_index=False).dropna()
        table = table.sort_index(kind="stable")[["list", "analyte"]].drop_duplicates()
        feature = table["analyte"].map(self.locate(study.analytes["gene"])).astype("str")
        kept = feature.isin(study.names)
        status = np.select([kept, feature.notna()], ["detectable", "undetectable"], "not assayed")
        tests, passing = (x[x["contrast"] == study.main.name] for x in (tests, passing))
        passes = feature.isin(passing["feature"]).astype("boolean").where(kept)
        table = table.assign(feature=feature, status=status, passes_filter=passes)
        return table.merge(tests[["feature", "difference", "p", "q"]], "left", "feature")

    def features(self, genes: pd.Series) -> dict[str, Features]:
        """Return the lists of which every analyte is in the panel."""
        place = {name: genes.index.get_loc(found) for name, found in self.locate(genes).items()}
        complete = {}
        for name, rows in self.lists.groupby("list", sort=False):
            first, second = (rows[x].fillna(rows["first"]).map(place) for x in ("first", "second"))
            if first.notna().all() and second.notna().all():
                sign = -int(rows["second"].notna().any())
                complete[name] = Features(first.to_numpy(int), second.to_numpy(int), sign)
        return complete


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
