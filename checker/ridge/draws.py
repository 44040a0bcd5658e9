"""One draw of the model, solved for a whole grid of penalties by the cheapest route."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from checker.ridge import side_by_side
from checker.ridge.asymptotics import fixed_point
from checker.ridge.batches import squared_norms
from checker.ridge.bidiagonal import OutOfRoomError, Solution, Stopping
from checker.ridge.drawn import Draw, Implicit
from checker.ridge.features import Features
from checker.ridge.folded import FoldedFit, products
from checker.ridge.folds import fold_scores, splits
from checker.ridge.gram import GramProblem
from checker.ridge.matrix_free import MatrixFreeFit, Problem
from checker.ridge.noise import Noise
from checker.ridge.precision import checked_tolerance, error_scale, suits_single
from checker.ridge.routes import DENSE, Route, costs
from checker.ridge.samples import Samples
from checker.ridge.setting import Setting, at_noise_level, sample_in_eigenbasis
from checker.ridge.tridiagonal import forecast
from checker.validation import Array, nonnegative, require_memory, signed_penalties, whole_number

TOLERANCE = 1e-8
# A batch of draws holds at most this many doubles, so as to stay in the cache.
BATCH_FLOATS = 1_000_000
Result = TypeVar("Result")


def draw(
    setting: Setting,
    etas: ArrayLike,
    rng: np.random.Generator,
    *,
    noise: ArrayLike | None = None,
    noise_norm: float | None = None,
    folds: int | None = None,
    tolerance: float = TOLERANCE,
    route: Route | None = None,
) -> Draw:
    """Draw a data set and solve it. `noise` holds ξ fixed, and `noise_norm` only its length.

    With `folds`, it is also cross-validated on that many consecutive batches of rows. `tolerance`
    bounds the relative error of the estimates. The route follows from the setting and the grid
    alone, never from the data, so choosing it leaves the law of the draw as it is.
    """
    return Plan(setting, etas, tolerance, route, folds).draw(rng, noise, noise_norm)


class Plan:
    """The route for a setting and a grid, chosen and checked against memory once for all draws.

    `microseconds` is a rough cost of one draw. `risks` takes up to `batch` draws side by side.
    """

    def __init__(
        self,
        setting: Setting,
        etas: ArrayLike,
        tolerance: float = TOLERANCE,
        route: Route | None = None,
        folds: int | None = None,
        batch: int = 1,
    ) -> None:
        self.setting, self.etas = setting, signed_penalties(etas)
        self.tolerance = max(checked_tolerance(tolerance) * error_scale(setting), 1e-13)
        m, n = setting.samples, setting.features
        rank = setting.spectrum.rank
        self.folds = 0 if folds is None else whole_number("folds", folds, 2)
        if self.folds > m:
            raise ValueError(f"folds is {folds} and there are {m} samples; pass at most one each")
        if self.etas.min() < 0:
            fixed_point(setting, self.etas.min())  # refuses a penalty beyond the spectrum
        self.shift = n * float(self.etas.min())
        trained_on = {m, m - m // self.folds, m + -m // self.folds} if self.folds else {m}
        forecasts = {
            rows: forecast(setting.spectrum, rows, self.shift, self.tolerance)
            for rows in trained_on
        }
        floors = {rows: each.floor for rows, each in forecasts.items()}
        self._stopping = Stopping(rank, self.shift, floors, self.tolerance)
        self.steps = math.ceil(min(max(each.steps for each in forecasts.values()), m, rank))
        offers = costs(setting, len(self.etas), self.steps, self.folds, batch)
        if route is not None and route not in offers:
            raise ValueError(
                f"route is {route!r}; a {setting.design} design takes one of {', '.join(offers)}"
            )
        self.route = route or min(offers, key=offers.__getitem__)
        self.microseconds, self._floats = offers[self.route]
        self._single = suits_single(setting, self.etas, self.tolerance, forecasts[m].steps)
        together = _batch(batch, side_by_side.floats(setting, len(self.etas), self.steps))
        suited = side_by_side.suits(setting, self.etas, self.steps, together)
        self._side_by_side = suited and self._single and self.route == "reflections"
        self.batch = together if self._side_by_side else _batch(batch, self._floats)
        job = f"a draw with m = {m:,} and n = {n:,} by the {self.route} route"
        if self.steps == min(m, rank) > 1000:
            job += ", which a larger least eta would shorten,"
        require_memory(self._floats, job)

    def draw(
        self,
        rng: np.random.Generator,
        noise: ArrayLike | None = None,
        noise_norm: float | None = None,
    ) -> Draw:
        setting, etas, dense = self.setting, self.etas, self.route in DENSE
        xi = Noise(setting, rng, self._fold_sizes, noise, noise_norm, lazily=not dense)
        if dense:
            return self._written_out(xi, rng)
        seed = int(rng.integers(2**63))

        def fit(problem: Problem) -> Draw:
            short: MatrixFreeFit | FoldedFit
            if self.folds:
                short = FoldedFit(problem, xi, rng)
            else:
                short = MatrixFreeFit(problem, float(xi.norms[0]), rng)
            scores = short.scores if isinstance(short, FoldedFit) else None
            vectors = Implicit(setting, etas, problem.features, xi, short, self._probe, seed)
            return Draw(setting, etas, *short.risks(), xi, vectors, scores)

        return self._with_room(fit, self._problem, rng)

    def risks(
        self, rng: np.random.Generator, wanted: int, noise_norm: float | None = None
    ) -> Array:
        """The first `wanted` draws of a batch, indexed by draw, risk and penalty."""
        if self._side_by_side and noise_norm is None:
            state, progress = rng.bit_generator.state, self._stopping.progress(self.setting.samples)
            found = side_by_side.risks(
                self.setting, self.etas, rng, self.batch, progress, self._room
            )
            if found is not None:
                return found[:wanted]
            rng.bit_generator.state = state  # the same designs, solved one at a time
        if self.route in DENSE or self.batch == 1:
            draws = (self.draw(rng, noise_norm=noise_norm) for _ in range(wanted))
            return np.array([(d.prediction, d.estimation, d.in_sample, d.residual) for d in draws])
        setting, batch = self.setting, (self.batch, 1)
        if noise_norm is not None:
            norms = np.full(batch, nonnegative("noise_norm", noise_norm, 0, each="a length"))
        elif setting.noise == "gaussian":
            norms = at_noise_level(setting, np.sqrt(rng.chisquare(setting.samples, batch)))
        else:
            norms = np.array([Noise(setting, rng, self._fold_sizes).norms for _ in range(batch[0])])

        def fit(problem: Problem) -> Array:
            return np.stack(MatrixFreeFit(problem, norms[..., None], rng, batch).risks(), axis=1)

        return self._with_room(fit, self._problem, rng)[:wanted]

    def _written_out(self, noise: Noise, rng: np.random.Generator) -> Draw:
        setting, etas, xi = self.setting, self.etas, noise.vector
        X = sample_in_eigenbasis(setting, rng)
        problem = GramProblem(X, X @ setting.eigen_signal + xi, etas)
        if self.route == "reflections":
            fit = problem.by_reflections(0.8 * self._stopping.floors[len(X)], self._single)
        else:
            fit = problem.by_lanczos(
                self._stopping.progress(len(X)), min(2 * self.steps, *X.shape), self._single
            )
        errors, residuals = fit.estimates - setting.eigen_signal, fit.residuals
        prediction, estimation = self._weights @ np.square(errors, out=errors).T
        in_sample = squared_norms(xi / math.sqrt(setting.features) - residuals)
        scores = None
        if self.folds:
            samples = Samples(X, problem.y, np.ones(len(X)), intercept=False)
            scores = fold_scores(samples, etas, splits(self.folds, np.arange(len(X))))
        risks = prediction, estimation, in_sample, squared_norms(residuals)
        return Draw(setting, etas, *risks, noise, fit, scores)

    def _probe(self, rng: np.random.Generator) -> Solution:
        def solve(problem: Problem) -> Solution:
            return MatrixFreeFit(problem, 1.0, rng, signal=False).solution

        problem = self._problem_with(self._room, folds=0) if self.folds else self._problem
        return self._with_room(solve, problem, rng)

    def _with_room(
        self, run: Callable[[Problem], Result], problem: Problem, rng: np.random.Generator
    ) -> Result:
        """`run`, started again on the same stream, and so the same design, if it lacks room."""
        state = rng.bit_generator.state
        while True:
            try:
                return run(problem)
            except OutOfRoomError:
                rng.bit_generator.state, room = state, 2 * problem.room
                require_memory(self._floats * (room / self.steps) ** 2, f"{room:,} Krylov steps")
                problem = self._problem_with(room, self.folds)

    @cached_property
    def _problem(self) -> Problem:
        return self._problem_with(self._room, self.folds)

    @property
    def _room(self) -> int:
        """Some steps beyond the forecast, which is sharp only in the limit."""
        spread = min(self.setting.samples, self.setting.spectrum.rank) ** -0.5
        return math.ceil(self.steps * (1 + min(1, 8 * spread))) + 3

    def _problem_with(self, room: int, folds: int) -> Problem:
        vectors = products(folds, room) if folds else room
        features = Features(self.setting, vectors, self.route == "eigenspace")
        single = self._single and room * len(features.roots) > BATCH_FLOATS
        return Problem(self.setting, self.etas, features, self._stopping, room, single)

    @cached_property
    def _fold_sizes(self) -> Array:
        count = self.folds or 1
        size, longer = divmod(self.setting.samples, count)
        return np.asarray(size + (np.arange(count) < longer), np.float64)

    @cached_property
    def _weights(self) -> Array:
        return np.array([self.setting.eigenvalues, np.ones(self.setting.features)])


def _batch(most: int, floats: float) -> int:
    return int(min(most, 2 ** max(0, math.floor(math.log2(BATCH_FLOATS / floats)))))
