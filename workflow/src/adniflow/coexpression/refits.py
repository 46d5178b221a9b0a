"""The paper's whole procedure, repeated on shuffled stage labels: a null for all that it lists.

The shuffles keep the stages' sizes, so they show what a small stage does by itself.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from adniflow.coexpression.centrality import MEASURES
from adniflow.coexpression.changes import Changes, by_stage
from adniflow.coexpression.edges import ALPHA, Array, Shards, filtered
from adniflow.coexpression.pathways import cluster_enrichment
from adniflow.coexpression.penalties import chosen_penalties
from adniflow.coexpression.stages import Stages, stages_of
from adniflow.coexpression.trends import contrast
from adniflow.stats.draws import Draws
from adniflow.stats.multiplicity import TIE, permutation_p
from adniflow.tables.gene_sets import sets_from_table
from adniflow.tables.results import read_result
from adniflow.tables.tidy import Cohort

EDGES, GENES = "Monotone edges", "Monotone genes"
HUB, MODULE_HUB = "Edges of the top hub", "Edges of the early module's top hub"
SHIFT = "Clustering, last stage minus the others"


@dataclass(frozen=True)
class Procedure:
    """A fit at fixed penalties, the edge filter, and the summaries."""

    stages: Stages
    penalties: tuple[float, float]
    critical: Array
    pathways: Mapping[str, Sequence[str]]

    @property
    def observed(self) -> Changes:
        return self._real[0]

    def null(self, draws: Draws) -> dict[str, np.ndarray]:
        """Return each shuffle's `summaries` and the genes' centrality `trends`."""
        quantities = list(self._summaries)
        summaries = np.empty((len(draws), len(quantities)))
        trends = np.empty((len(draws), len(MEASURES), len(self.stages.genes)))
        for row, rng in enumerate(draws):
            changes, values = self._run(self.stages.with_labels_shuffled(rng))
            summaries[row] = [values.get(name, 0) for name in quantities]
            trends[row] = _trends(changes)
        return {"summaries": summaries, "trends": trends}

    def null_table(self, shards: Shards) -> pd.DataFrame:
        """Set each count and coefficient beside its null. Counts are tested for an excess,
        clustering and the size of the networks in both directions."""
        null = pd.DataFrame(self._stacked(shards, "summaries"), columns=list(self._summaries))
        observed = pd.Series(self._summaries)
        above, below = (
            (1 + beyond.sum()) / (1 + null.count())
            for beyond in (null >= observed - TIE, null <= observed + TIE)
        )
        two_sided = observed.index.str.startswith(("Clustering", "Edges in", "Edges removed"))
        p = above.where(~two_sided, np.minimum(2 * np.minimum(above, below), 1))
        table = null.quantile([0.5, 0.025, 0.975]).T.set_axis(
            ["null_median", "null_low", "null_high"], axis=1
        )
        table.insert(0, "observed", observed)
        return table.assign(p=p.where(observed.notna())).reset_index(names="quantity")

    def gene_table(self, shards: Shards) -> pd.DataFrame:
        """Return every gene and measure with the paper's `direction`, and a test of its trend."""
        observed, genes = self.observed, self.stages.genes
        trends = np.concatenate([_trends(observed)[None], self._stacked(shards, "trends")])
        # The observed trend helps to set its own mean and SD. Left out, it would stand apart
        # from the shuffles, and the test would reject too often.
        frame = pd.DataFrame(trends.reshape(len(trends), -1))
        z = ((frame - frame.mean()) / frame.std().where(frame.std() > TIE)).to_numpy()
        size, shuffles = np.nan_to_num(np.abs(z)), len(z) - 1
        reach = size[0] - TIE
        table = pd.DataFrame(
            {
                "gene": np.tile(genes, len(MEASURES)),
                "measure": np.repeat(MEASURES, len(genes)),
                "direction": np.array([None, "up", "down"])[observed.directions.ravel()],
                **by_stage(
                    "at", self.stages, observed.centrality.reshape(len(self.stages.names), -1)
                ),
                "z": z[0],
                "p": permutation_p((size[1:] >= reach).sum(axis=0), shuffles),
                "p_fwer": permutation_p((size[1:].max(axis=1)[:, None] >= reach).sum(0), shuffles),
            }
        )
        return table.sort_values("z", key=np.abs, ascending=False, kind="stable")

    def hub_table(self, shards: Shards) -> pd.DataFrame:
        """Rank genes by their monotone edges. `p_fwer` compares with each shuffle's top hub."""
        null, tables = self._stacked(shards, "summaries"), []
        for module, quantity in (("all", HUB), ("early", MODULE_HUB)):
            edges = self.observed.degrees(self.observed.merged(early=module == "early"))
            top = null[:, list(self._summaries).index(quantity)]
            p = permutation_p((top[:, None] >= edges).sum(axis=0), len(top))
            columns = {"module": module, "gene": self.stages.genes, "edges": edges, "p_fwer": p}
            table = pd.DataFrame(columns)[edges > 0]
            tables.append(table.sort_values(["edges", "gene"], ascending=[False, True]))
        return pd.concat(tables)

    @staticmethod
    def _stacked(shards: Shards, name: str) -> np.ndarray:
        return np.concatenate([shard[name] for shard in shards])

    @cached_property
    def _real(self) -> tuple[Changes, dict[str, float]]:
        return self._run(self.stages)

    @property
    def _summaries(self) -> dict[str, float]:
        return self._real[1]

    def _run(self, stages: Stages) -> tuple[Changes, dict[str, float]]:
        fit = stages.fit(*self.penalties)
        changes = Changes(stages, filtered(fit, self.critical))
        every, early = changes.merged(early=False), changes.merged(early=True)
        values = {
            EDGES: len(every),
            GENES: changes.directions.any(axis=0).sum(),
            "Clusters": len(changes.clusters),
            "Early clusters": sum(name[0] != "0" for name in changes.clusters),
            "Edges of the early module": len(early),
            "Genes of the early module": np.count_nonzero(changes.degrees(early)),
            HUB: changes.degrees(every).max(),
            MODULE_HUB: changes.degrees(early).max(),
            SHIFT: changes.clustering[-1] - changes.clustering[:-1].mean(),
        }
        if self.pathways:
            tests = cluster_enrichment(changes, self.pathways)
            values["Clusters with an enriched pathway"] = len(
                set(tests["pattern"][tests["q"] <= ALPHA])
            )
        kept = np.count_nonzero(changes.weights, axis=1)
        for label, row in (
            ("Clustering in", changes.clustering),
            ("Edges in", kept),
            ("Edges removed in", np.count_nonzero(fit.partial_correlations, axis=1) - kept),
        ):
            values |= {
                f"{label} {name}": value for name, value in zip(stages.names, row, strict=True)
            }
        for measure, row in zip(MEASURES, changes.directions, strict=True):
            values[f"Genes whose {measure} rises"] = (row > 0).sum()
            values[f"Genes whose {measure} falls"] = (row < 0).sum()
        values |= {f"Pattern {name}": len(pairs) for name, pairs in changes.clusters.items()}
        return changes, values


def _trends(changes: Changes) -> Array:
    return np.tensordot(contrast(changes.stages.sizes), changes.centrality, 1)


def read_procedure(paths: Mapping[str, str], settings: Mapping[str, Any]) -> Procedure:
    """The refits and the job that gathers them must start from the very same procedure."""
    stages = stages_of(Cohort.read(paths), settings)
    penalties = chosen_penalties(read_result(paths["penalties"]))
    pathways = sets_from_table(read_result(paths["pathways"]))
    return Procedure(stages, penalties, np.load(paths["critical"]), pathways)
