"""One draw of the model, solved for a whole grid of penalties by the cheapest route."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from checker.ridge.dice import Bidiagonalisation
from checker.ridge.gram import Fit, GramProblem
from checker.ridge.matrix_free import MatrixFreeFit, squared_norms
from checker.ridge.setting import Setting, sample_in_eigenbasis, sample_noise
from checker.ridge.tridiagonal import Progress, forecast
from checker.validation import Array, penalties, require_memory

Route = Literal["reflections", "lanczos", "matrix-free"]
TOLERANCE = 1e-8


@dataclass(eq=False)
class Draw:
    """The four risks, one entry for each η. The vectors, one row for each η, come on request."""

    setting: Setting
    etas: Array
    noise: Array = field(repr=False)
    prediction: Array
    estimation: Array
    in_sample: Array
    residual: Array
    _fit: Fit | MatrixFreeFit = field(repr=False)

    @cached_property
    def estimates(self) -> Array:
        """μ̂, in the coordinates of `setting.signal`."""
        return self.setting.covariance.from_eigenbasis(self._fit.estimates)

    @property
    def residuals(self) -> Array:
        """r̂ = (y − Xμ̂)/√n."""
        return self._fit.residuals

    @property
    def duals(self) -> Array:
        """√n (XXᵀ + nη)⁻¹y, which is r̂/η when η > 0."""
        return self._fit.duals


def draw(
    setting: Setting,
    etas: ArrayLike,
    rng: np.random.Generator,
    *,
    noise: ArrayLike | None = None,
    tolerance: float = TOLERANCE,
    route: Route | None = None,
) -> Draw:
    """Draw a data set and solve it; pass `noise` to hold ξ fixed.

    `tolerance` bounds the relative error of the estimates. The route follows from the setting and
    the grid alone, never from the data, so choosing it leaves the law of the draw as it is.
    """
    return Plan(setting, etas, tolerance, route).draw(rng, noise)


class Plan:
    """The route for a setting and a grid, chosen and checked against memory once for all draws."""

    def __init__(
        self,
        setting: Setting,
        etas: ArrayLike,
        tolerance: float = TOLERANCE,
        route: Route | None = None,
    ) -> None:
        if not 1e-12 <= tolerance <= 0.1:
            raise ValueError(f"tolerance is {tolerance}; pass a number from 1e-12 to 0.1")
        self.setting, self.etas = setting, penalties(etas)
        self.tolerance = max(tolerance * _error_scale(setting), 1e-13)
        m, n = setting.samples, setting.features
        self.shift = n * float(self.etas.min())
        self.floor, steps = forecast(setting.covariance.quadrature, m, self.shift, self.tolerance)
        self.steps = math.ceil(min(steps, m, n))
        costs = _microseconds(m, n, steps)
        if setting.design != "gaussian":
            del costs["matrix-free"]
        if route is not None and route not in costs:
            raise ValueError(
                f"route is {route!r}; a {setting.design} design takes one of {', '.join(costs)}"
            )
        self.route = route or min(costs, key=costs.__getitem__)
        if self.route == "matrix-free":
            floats = (self.steps + 10) * (n + 5 * len(self.etas)) + 4 * m
        else:
            floats = 2 * m * n + 2 * min(m, n) ** 2 + 4 * len(self.etas) * (m + n)
        require_memory(floats, f"a draw with m = {m:,} and n = {n:,} by the {self.route} route")

    def draw(self, rng: np.random.Generator, noise: ArrayLike | None = None) -> Draw:
        setting, etas = self.setting, self.etas
        xi = sample_noise(setting, rng, noise)
        progress = Progress(self.shift, self.floor, self.tolerance)
        if self.route == "matrix-free":
            run = Bidiagonalisation(setting, xi, rng, progress, 2 * self.steps)
            free = MatrixFreeFit(setting, etas, run, int(rng.integers(2**63)))
            return Draw(setting, etas, xi, *free.risks(), free)

        X = sample_in_eigenbasis(setting, rng)
        problem = GramProblem(X, X @ setting.eigen_signal + xi, etas)
        if self.route == "reflections":
            fit = problem.by_reflections(0.8 * self.floor)
        else:
            fit = problem.by_lanczos(progress, min(2 * self.steps, *X.shape))
        errors, residuals = fit.estimates - setting.eigen_signal, fit.residuals
        prediction, estimation = self._weights @ np.square(errors, out=errors).T
        in_sample = squared_norms(xi / math.sqrt(setting.features) - residuals)
        return Draw(
            setting, etas, xi, prediction, estimation, in_sample, squared_norms(residuals), fit
        )

    @cached_property
    def _weights(self) -> Array:
        return np.array([self.setting.eigenvalues, np.ones(self.setting.features)])


def _error_scale(setting: Setting) -> float:
    """Roughly |μ̂ − μ0|/|μ̂|. It is small for a tall, quiet design, whose risks need more digits."""
    energy = float(setting.eigenvalues @ setting.eigen_signal**2)
    if setting.phi <= 1 or energy == 0:
        return 1
    return min(1, max(1e-4, math.sqrt(setting.noise_var / (setting.phi * energy))))


def _microseconds(m: int, n: int, steps: float) -> dict[Route, float]:
    """Each route's cost on one core, roughly. Fixed numbers keep a draw a function of its seed."""
    order = min(m, n)
    entries = 7e-3 * m * n
    return {
        "reflections": entries + 50 + order * (1.6e-5 * m * n + 5e-3 * order + 3e-5 * order**2),
        "lanczos": entries + steps * (8 + 1.7e-4 * m * n + 1e-4 * order * steps),
        "matrix-free": 60 + steps * (15 + 9e-3 * n + 2.5e-4 * n * steps),
    }
