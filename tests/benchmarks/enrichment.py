"""Benchmarks of the enrichment study."""

import numpy as np
import pandas as pd

from adniflow.enrichment import ProteinTest
from tests.benchmarks.harness import Row, run_r, timed

PEOPLE, PROTEINS, PERMUTATIONS, PART = 152, 142, 2000, 100
LEAN_LOOP = """
data <- as.matrix(read.csv("data.csv")); shuffles <- as.matrix(read.csv("shuffles.csv")) + 1
y <- data[, 1]; x <- cbind(1, data[, 2:4]); g <- scale(data[, -(1:4)]); family <- binomial()
fit <- function(design) {
  model <- glm.fit(design, y, family = family)
  c(model$deviance, sum(rowSums(qr.Q(model$qr)^2)^2))
}
seconds <- system.time({
  null <- fit(x)
  ratios <- apply(shuffles, 1, function(rows) apply(g[rows, ], 2, function(protein) {
    full <- fit(cbind(x, protein))
    (null[1] - full[1]) / (1 + (full[2] - null[2]) / 2)
  }))
})
write.csv(ratios, "ratios.csv", row.names = FALSE)
cat(seconds[[1]] + seconds[[2]])
"""


def gslrt(folder):
    rng = np.random.default_rng(0)
    sex, apoe = rng.integers(0, 2, (2, PEOPLE))
    covariates = pd.DataFrame({"age": rng.normal(size=PEOPLE), "sex": sex, "apoe": apoe})
    outcome = (rng.logistic(size=PEOPLE) < covariates["age"] / 2 + 1.5 * apoe - 1).astype(float)
    proteins = pd.DataFrame(rng.normal(size=(PEOPLE, PROTEINS)))
    shuffles = np.array([rng.permutation(PEOPLE) for _ in range(PERMUTATIONS)], dtype=np.int32)
    ours, timing = timed(lambda: ProteinTest(proteins, outcome, covariates).shuffled(shuffles))
    pd.concat([outcome, covariates, proteins], axis=1).to_csv(folder / "data.csv", index=False)
    pd.DataFrame(shuffles[:PART]).to_csv(folder / "shuffles.csv", index=False)
    seconds = run_r(LEAN_LOOP, folder)
    np.testing.assert_allclose(ours[:, :PART], pd.read_csv(folder / "ratios.csv"), atol=2e-4)
    note = f"peer timed on {PART} of {PERMUTATIONS} permutations"
    yield Row("R glm.fit loop", timing, seconds * PERMUTATIONS / PART, note)


TASKS = [gslrt]
