"""Benchmarks of the rare-variant study."""

import numpy as np
import pandas as pd
from scipy import sparse

from adniflow.rare_variants.propagation import propagate
from adniflow.rare_variants.skat import SetTests
from adniflow.rare_variants.stability import Stability
from adniflow.stats.design import design_matrix
from adniflow.tables.genetics import Genotypes
from tests.benchmarks.harness import Row, Timing, run_r, timed
from tests.rare_variants.invented import SETTINGS, confounded, random_marks, random_network

STABS = Stability(1, 50, 0.8, 1, complementary=True, nonnegative=False)
READ = 'read <- function(f, n) matrix(readBin(f, "double", file.size(f) / 4, size = 4), n)\n'


def propagation(folder):
    rng = np.random.default_rng(0)
    links, marks = random_network(rng, 13_310).adjacency, random_marks(rng, np.ones(808), 13_310)

    def power_iteration():
        flow = sparse.csr_array(links * (0.5 / np.maximum(links.sum(axis=0), 1)))
        scores = source = np.ascontiguousarray(marks.T.toarray()) / 2
        while True:
            scores, before = flow @ scores + source, scores
            if np.abs(scores - before).max() < 1e-6:
                return scores.T

    ours, timing = timed(lambda: propagate(marks, links, 0.5))
    theirs, peer = timed(power_iteration, repeats=1)
    np.testing.assert_allclose(ours, theirs, atol=2e-6)
    yield Row("SciPy power iteration", timing, peer.ours)


def stability_adni(folder):
    _, _, (table, _), timing = _stability(folder, 439, 13_310)
    code = """
        suppressMessages({library(stabs); library(glmnet)}); colnames(x) <- seq_len(ncol(x))
        took <- system.time(fit <- stabsel(
            x, y, fitfun = glmnet.lasso, args.fitfun = list(family = "binomial"), cutoff = 0.8,
            PFER = 1, folds = halves[, 1:50], papply = lapply))
        write(fit$max, "answer", 1)"""
    seconds, theirs = _peer(folder, 439, code)
    ours = table.sort_values("gene")["probability"].to_numpy()
    # Which of several equal columns the lasso takes is arbitrary, so the weak genes may differ.
    np.testing.assert_allclose(ours[theirs > 0.5], theirs[theirs > 0.5], atol=0.05)
    np.testing.assert_array_equal(ours >= 0.8, theirs >= 0.8)
    yield Row("stabs with glmnet", timing, seconds)


def stability_adsp(folder):
    scores, outcome, _, timing = _stability(folder, 10_186, 16_298)
    code = """
        suppressMessages(library(glmnet)); held <- 0; took <- 0
        for (fit in 1:4) {
            rows <- halves[, fit] == 1; half <- x[rows, ]
            took <- took + system.time(beta <- suppressWarnings(
                glmnet(half, y[rows], family = "binomial", pmax = 140))$beta)
            held <- held + (beta[, ncol(beta)] != 0)
        }
        write(held / 4, "answer", 1)"""
    seconds, theirs = _peer(folder, 10_186, code)
    ours = STABS.shares(scores, outcome, STABS.half_samples(len(outcome))[:4])[:, -1]
    assert np.abs(ours - theirs).sum() < 0.05 * theirs.sum()
    yield Row("glmnet", timing, 25 * seconds, "peer timed on 4 of the 100 fits")


def skato_adni(folder):
    yield _skato(folder, 439, 13_591, 3.6, 60)


def skato_adsp(folder):
    yield _skato(folder, 10_186, 16_630, 16.2, 150)


def _stability(folder, people, genes):
    """Time selection on the paper's signed scores, and write them for R."""
    rng = np.random.default_rng(0)
    marked, sample = confounded(rng, random_network(rng, genes), people)
    outcome = rng.permutation(sample.outcome)
    marked = marked.signed(outcome, "invert_protectives")
    scores = marked.scores(SETTINGS)
    answer, timing = timed(lambda: marked.select(scores, outcome, SETTINGS, 1), repeats=2)
    _write(folder, x=scores, y=outcome, halves=STABS.half_samples(people).T)
    return scores, outcome, answer, timing


def _skato(folder, people, genes, variants_per_gene, compared):
    """Time a tenth of the genes, with a tenth of the set-up; R gets its null model for free."""
    rng, genes = np.random.default_rng(0), genes // 10
    sample = confounded(rng, random_network(rng, 10, 2), people)[1]
    gene = np.repeat(
        np.arange(genes), 1 + rng.negative_binomial(2, 2 / (variants_per_gene + 1), genes)
    )
    carriers = np.minimum(rng.zipf(1.9, len(gene)), people // 50)
    places = rng.integers(0, people, carriers.sum()), np.repeat(np.arange(len(gene)), carriers)
    copies = sparse.csc_array((np.ones(carriers.sum(), np.int8), places), (people, len(gene)))
    genotypes = Genotypes(copies, pd.DataFrame({"variant": gene}))
    sets = {i: np.flatnonzero(gene == i) for i in range(genes)}
    tests, setup = timed(lambda: SetTests.of(genotypes, sample, "SKATO", 1), repeats=1)
    table, timing = timed(lambda: tests.table(sets), repeats=2)
    part, design = gene < compared, design_matrix(sample.covariates)[:, 1:]
    _write(folder, x=copies[:, part].toarray(), y=sample.outcome, gene=gene[part], design=design)
    code = f"""
        suppressMessages(library(SKAT)); set.seed(1); gene <- read("gene", 1)[1, ]
        design <- read("design", {people}); null <- SKAT_Null_Model(y ~ design, out_type = "D")
        sets <- lapply(unique(gene), function(g) x[, gene == g, drop = FALSE])
        took <- system.time(p <- sapply(sets, function(z) SKAT(z, null, method = "SKATO")$p.value))
        write(p, "answer", 1)"""
    seconds, theirs = _peer(folder, people, code)
    ratios = table["p_skato"][:compared] / theirs
    assert np.mean(np.abs(ratios - 1) < 0.1) > 0.9 and ratios.between(0.5, 2).all(), ratios
    per_gene = Timing((timing.ours + setup.ours / 10) / genes, timing.first_call)
    return Row("R SKAT", per_gene, seconds / compared, f"per gene; peer timed on {compared} genes")


def _write(folder, **arrays):
    for name, values in arrays.items():
        np.asarray(values.T, np.float32).tofile(folder / name)


def _peer(folder, people, code):
    """Run R code that has `x`, `y` and perhaps `halves`, sets `took` and writes its answer."""
    start = f"""x <- read("x", {people}); y <- read("y", 1)[1, ]
        if (file.exists("halves")) halves <- read("halves", {people})"""
    seconds = run_r(f'{READ}{start}{code}\ncat("", took[1] + took[2])', folder)
    return seconds, np.loadtxt(folder / "answer")


TASKS = [propagation, stability_adni, stability_adsp, skato_adni, skato_adsp]
