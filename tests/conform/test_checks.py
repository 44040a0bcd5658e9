"""Sound solvers pass every check, and each planted fault is caught and named."""

import re
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checker import exact
from checker.conform.problem import Planted, Precision, Problem
from checker.conform.strategies import Problems
from checker.conform.wording import snippet

SOUND = [
    ("noisy", {}, {}),
    ("qr", {}, {"zero_alpha": False}),
    ("numpy_lstsq", {}, {}),
    ("lstsq", {"driver": "gelsy"}, {}),
    ("single", {}, {"precision": "float32"}),
]

FAULTS = [
    ("penalty", {"rule": "m * a"}, "penalty", "factor of 2: the solver uses m·alpha"),
    ("penalty", {"rule": "n * a"}, "penalty", "uses n·alpha"),
    ("penalty", {"rule": "a / m"}, "penalty", "uses alpha/m"),
    ("penalty", {"rule": "2 * a"}, "penalty", "uses 2·alpha"),
    ("penalty", {"rule": "a / 2"}, "penalty", "uses 0.5·alpha"),
    ("penalty", {"rule": "a * a"}, "penalty", "alpha squared"),
    ("penalty", {"rule": "0"}, "penalty", "ignores alpha"),
    ("penalty", {"rule": "max(a, 1e-8)"}, "penalty", "floor or a jitter.* 1e-08"),
    ("penalty", {"rule": "a + 1e-10"}, "penalty", "floor or a jitter.* 1e-10"),
    ("penalty", {"rule": "a or 1e-8"}, "minimum-norm", "in place of 0 the solver uses 1e-08"),
    ("penalty", {"rule": "max(a, 1e-30)"}, "rescaling", "floor or jitter"),
    ("intercept", {}, "no-intercept", "centres X"),
    ("centred_y", {}, "no-intercept", "centres y"),
    ("column_of_ones", {}, "no-intercept", "penalised intercept"),
    ("standardised", {}, "no-intercept", "standard deviations"),
    ("basic_solution", {}, "minimum-norm", "not have the minimum norm"),
    ("basic_solution", {}, "duplicate-column", "not have the minimum norm"),
    ("no_cutoff", {}, "duplicate-column", "not have the minimum norm"),
    ("normal_equations", {}, "ill-conditioned", "normal equations"),
    ("svd", {"cutoff": 1e-6}, "rank-cutoff", "rank cutoff"),
    ("svd", {"cutoff": 1e-12}, "rank-cutoff", "rank cutoff"),
    ("conjugate_gradients", {"steps": 30}, "convergence", "stops early"),
    ("conjugate_gradients", {"steps": 3}, "column-scales", "stops early"),
    ("single", {}, "reference", "only float32 precision"),
    ("rounded_input", {}, "reference", "float32"),
    ("non_negative", {}, "permutation", "negating X"),
    ("absolute_cutoff", {}, "rescaling", "absolute threshold"),
    ("small_y_is_zero", {}, "rescaling", "absolute threshold"),
    ("clipped", {}, "rescaling", "absolute threshold"),
    ("integer_buffer", {}, "integer-input", "Integer input"),
    ("integer_overflow", {}, "integer-input", "overflows|raised LinAlgError"),
    ("overwrites_x", {}, "inputs-unchanged", "overwrote the caller's data"),
    ("overwrites_y", {}, "inputs-unchanged", "overwrote the caller's data"),
    ("overwrites_fortran", {}, "inputs-unchanged", "overwrote the caller's data"),
    ("assumes_c_order", {}, "memory-layout", "lie in memory"),
    ("ignores_strides", {}, "memory-layout", "lie in memory"),
    ("needs_writable", {}, "memory-layout", "raised ValueError: .*read-only"),
    ("divides_by_norms", {}, "degenerate", "returned NaN"),
    ("divides_by_y", {}, "degenerate", "returned NaN"),
    ("squeezed", {}, "degenerate", r"shape \(\)"),
    ("column_vector", {}, "reference", r"shape \(1, 1\)"),
    ("complex_output", {}, "reference", "complex128"),
    ("whole_tuple", {}, "reference", "a tuple"),
    ("subsamples", {}, "large", "should be"),
    ("single_when_wide", {}, "large", "float32"),
    ("caches_by_shape", {}, "stateless", "keeps state"),
    ("caches_by_shape", {}, "reference", "fresh process gives another answer"),
    ("caches_by_identity", {}, "stateless", "keeps state"),
    ("forgets_alpha", {}, "stateless", "keeps state"),
    ("reuses_buffer", {}, "result-unshared", "reuses its buffer"),
    ("random", {}, "repeatable", "random"),
    ("random", {}, "integer-input", "random"),
]


@pytest.mark.parametrize(("name", "params", "declared"), SOUND, ids=[row[0] for row in SOUND])
def test_a_backward_stable_solver_passes(examine, name, params, declared):
    results = examine(name, params, **declared)
    others = {(r.id, r.verdict) for r in results if r.verdict != "supported"}
    skipped = {(f"conform.{name}", "unchecked") for name in ("minimum-norm", "duplicate-column")}
    assert others == (skipped if "zero_alpha" in declared else set())


@pytest.mark.parametrize(("name", "params", "check", "diagnosis"), FAULTS)
def test_a_fault_is_caught_and_named(examine, monkeypatch, name, params, check, diagnosis):
    for result in examine(name, params, check):
        assert result.verdict == "refuted"
        assert re.search(diagnosis, result.summary), result.summary
        assert len(snippet(result).splitlines()) < 30
    if "fresh process gives" not in diagnosis:
        monkeypatch.setattr(sys, "path", list(sys.path))
        sys.modules.pop("solvers", None)
        with np.errstate(all="ignore"), pytest.raises((AssertionError, ValueError)):
            exec(snippet(result), {})


def test_a_declared_precision_does_not_excuse_another_penalty(examine):
    for result in examine("penalty", {"rule": "2 * a"}, "penalty", "risks", precision="1e-3"):
        assert result.verdict == "refuted"


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ("raise", "raised ZeroDivisionError: division by zero."),
        ("exit", "raised SystemExit."),
        ("vanish", "crashed its process (exit status 3)."),
        ("segfault", "crashed its process (Segmentation fault"),
    ],
)
def test_a_solver_that_gives_no_answer_is_shrunk_too(examine, how, message):
    for result in examine("fails", {"how": how, "columns": 3}, "reference", "risks"):
        assert result.summary.startswith(f"The solver {message}")
        if result.id == "conform.reference":
            assert result.counterexample.shown["X"] == "[[1.0, 0.0, 0.0]]"


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(1, 6), st.integers(1, 6), st.sampled_from([0, 2]), st.booleans())
def test_a_planted_solution_is_the_exact_one(rows, columns, alpha, correlated):
    planted = Planted(rows, columns, alpha, 0, correlated)
    assert list(Problem(planted.X, planted.y, alpha).exact_solution) == list(planted.solution)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(Problems(Precision(), zero_alpha=False).nearly_collinear(), st.integers(0, 99))
def test_the_tolerance_covers_a_backward_error(instance, seed):
    problem, rng = Problem(**instance), np.random.default_rng(seed)
    epsilon = Precision().backward_error(*problem.X.shape)

    def nudged(values):
        change = rng.standard_normal(values.shape)
        return values + change * epsilon * np.linalg.norm(values, 2) / np.linalg.norm(change, 2)

    nearby = Problem(nudged(problem.X), nudged(problem.y), problem.alpha)
    moved = exact.norm(nearby.exact_solution - problem.exact_solution)
    assert moved <= exact.real(problem.tolerance(Precision()))
