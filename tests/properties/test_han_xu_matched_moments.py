"""The solver behind Theorems 10.1 and 10.2."""

import math

import numpy as np
import pytest
import scipy

from properties.han_xu.models.sampled.matched_moments import matched_moments


@pytest.mark.parametrize("reach", [1, math.inf])
@pytest.mark.parametrize("phi", [0.25, 1, 2])
@pytest.mark.parametrize(("strength", "lowest"), [(0.1, -1.0), (0.5, 0.0)])
def test_a_cost_is_within_a_thousandth_of_what_scipy_finds(reach, phi, strength, lowest):
    rng, n = np.random.default_rng(0), 40
    problem = matched_moments.draw(rng, n, "skewed", phi, True, strength, lowest)

    def cost(w, A):
        misfit = A @ w - problem.xi
        loss = misfit**2 / 2 if reach == math.inf else scipy.special.huber(reach, misfit)
        return (loss.sum() + strength * ((w - problem.centre) ** 2).sum() / 2) / n

    least = [
        scipy.optimize.minimize(cost, np.zeros(n), (A,), bounds=[(lowest, 1)] * n, tol=1e-12).fun
        for A in problem.matrices
    ]
    assert problem.optimal_costs(reach) == pytest.approx(least, rel=1e-3)
