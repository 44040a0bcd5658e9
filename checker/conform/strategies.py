"""Small problems of each kind. They shrink towards X = I, y = 1 and whole numbers."""

import math
from collections.abc import Callable, Mapping
from typing import Any, Literal

import numpy as np
from hypothesis import strategies as st

from checker.conform.problem import Precision

Instance = dict[str, Any]
Instances = st.SearchStrategy[Instance]
Shape = Literal["any", "tall", "wide"]

_MOST_COLUMNS = 5
_ENTRIES = st.integers(-9, 9)
_POSITIVE_ALPHAS = (1.0, 2.0, 3.0, 10.0, 0.5, 0.1, 100.0)
# One call to the solver for each, from the smallest up.
_LARGE_SHAPES = (
    (12, 9), (9, 12), (70, 40), (40, 70), (300, 20), (20, 300), (150, 110), (110, 150), (2100, 12),
    (520, 260),
)  # fmt: skip
_WIDEST = (6, 1030)
_FULL_RANK_SEED = 2


def instance(X: Any, y: Any, alpha: float, **more: Any) -> Instance:
    return {"X": np.array(X, float), "y": np.array(y, float), "alpha": float(alpha), **more}


def planted(rows: int, columns: int, alpha: float, seed: int = 0, **more: Any) -> Instance:
    return {"rows": rows, "columns": columns, "alpha": float(alpha), "seed": seed, **more}


def varying(problems: Instances, options: Mapping[str, st.SearchStrategy[Any]]) -> Instances:
    return st.tuples(problems, *options.values()).map(
        lambda drawn: drawn[0] | dict(zip(options, drawn[1:], strict=True))
    )


class Problems:
    """The strategies that suit what a solver declares."""

    def __init__(self, precision: Precision, zero_alpha: bool) -> None:
        self.zero = (0.0,) if zero_alpha else ()
        self.alphas = st.sampled_from((1.0, *self.zero, *_POSITIVE_ALPHAS[1:], *self.zero))
        self.digits = math.log10(precision.largest_condition)
        # Products of six such scales neither overflow nor vanish.
        self.reach = int(np.finfo(precision.dtype).maxexp) // 6

    def whole(self, shape: Shape = "any") -> Instances:
        """Whole numbers, with a unique solution."""
        return st.builds(_unique, _data(shape), self.alphas)

    def decimal(self) -> Instances:
        """Entries that need every bit of a float."""

        def build(problem: Instance, divisor: int) -> Instance:
            return problem | {"X": problem["X"] / divisor, "y": problem["y"] / divisor}

        return st.builds(build, self.whole(), st.sampled_from((1, 10, 7)))

    def penalised(self) -> Instances:
        powers = st.sampled_from((1e-3, 1e3, 1e-6, 1e6, 1e-9, 1e9, 1e-12, 1e12))
        usual = st.builds(_unique, _data("any"), st.sampled_from(_POSITIVE_ALPHAS))
        return usual | st.builds(_unique, _data("tall"), powers)

    def off_centre(self) -> Instances:
        def build(problem: Instance, shift: int, lift: int) -> Instance:
            return problem | {"X": problem["X"] + shift, "y": problem["y"] + lift}

        return st.builds(build, self.whole("tall"), st.integers(0, 10), st.integers(0, 100))

    def wide(self) -> Instances:
        return _data("wide").map(lambda data: instance(data[0], data[1], 0))

    def duplicated(self) -> Instances:
        kinds = st.sampled_from(("equal columns", "equal rows"))
        return st.builds(_degenerate, _data("any"), kinds, st.just(0))

    def degenerate(self) -> Instances:
        return st.builds(_degenerate, _data("any"), st.sampled_from(list(_DEGENERATE)), self.alphas)

    def unevenly_scaled(self) -> Instances:
        def build(problem: Instance, powers: tuple[int, ...]) -> Instance:
            X = problem["X"]
            return problem | {"X": X * 10.0 ** np.array(powers[: X.shape[1]])}

        power = st.integers(0, max(1, int(self.digits / 2)))
        return st.builds(build, self.whole("tall"), st.tuples(*[power] * _MOST_COLUMNS))

    def nearly_collinear(self) -> Instances:
        def build(data: Any, power: int, penalised: bool) -> Instance:
            X, gap = data[0], 10.0**-power
            X[:, -1] = X[:, 0] + gap * X[:, -1]
            # With next to no residual, a stable solver loses κ and the normal equations κ².
            return instance(X, X @ data[1][: X.shape[1]], gap**2 if penalised else 0)

        powers = st.integers(1, max(1, int(0.75 * self.digits)))
        return st.builds(build, _data("tall", fewest=2), powers, self._penalised())

    def graded(self) -> Instances:
        """Diagonal matrices, which even the normal equations solve accurately."""

        def build(size: int, power: int, extra: int, penalised: bool) -> Instance:
            return graded(size, power, penalised, extra)

        powers = st.integers(1, self.deepest)
        return st.builds(build, st.integers(2, 4), powers, st.integers(0, 2), self._penalised())

    @property
    def deepest(self) -> int:
        """The largest k for which a direction of size 2⁻ᵏ is beyond doubt."""
        return int(self.digits * math.log2(10))

    def correlated(self) -> Instances:
        def build(columns: int, alpha: float, seed: int) -> Instance:
            return planted(2 * columns, columns, alpha, seed, correlated=True)

        alphas = st.sampled_from((1.0, *self.zero))
        return st.builds(build, st.integers(2, 40), alphas, st.integers(0, 99))

    def large(self) -> list[Instance]:
        usual = [planted(*shape, alpha) for shape in _LARGE_SHAPES for alpha in (2, *self.zero)]
        return [*usual, planted(*_WIDEST, 2)]

    def few(self, *, unique: bool = True, **options: tuple[Any, ...]) -> list[Instance]:
        """Square, tall and wide problems, for each value of an option."""
        shapes = ((2, 2), (3, 2), (2, 3), (12, 9))
        found = [
            planted(*shape, alpha, _FULL_RANK_SEED) for shape in shapes for alpha in (1, *self.zero)
        ]
        found = [p for p in found if p["alpha"] or p["rows"] >= p["columns"] or not unique]
        for name, values in options.items():
            found = [problem | {name: value} for problem in found for value in values]
        return found

    def integer(self) -> Instances:
        def build(problem: Instance, dtype: str, full: bool) -> Instance:
            X, y, limits = problem["X"], problem["y"], np.iinfo(dtype)
            # Entries that fill the type make XᵀX overflow it.
            scale = min(limits.max // 10, 10**10) if full else 1
            X, y = (X, y) if limits.min else (abs(X), abs(y))
            return instance(
                X * scale, y * scale, math.ceil(problem["alpha"]) * scale**2, dtype=dtype
            )

        dtypes = st.sampled_from(("int64", "int32", "int16", "int8", "uint8"))
        return st.builds(build, self.whole(), dtypes, st.booleans())

    def _penalised(self) -> st.SearchStrategy[bool]:
        return st.booleans() if self.zero else st.just(True)


def graded(size: int, power: int, penalised: bool, extra_rows: int = 0) -> Instance:
    X = np.eye(size + extra_rows, size)
    X[:, -1] *= 2.0**-power
    return instance(X, X[:, -1], 4.0**-power / 16 if penalised else 0)


def _degenerate(data: Any, kind: str, alpha: float) -> Instance:
    X, y = _DEGENERATE[kind](*data)
    return instance(X, y, alpha)


def _unique(data: Any, alpha: float) -> Instance:
    X, y = data
    return instance(X, y, alpha if alpha or np.linalg.matrix_rank(X) == X.shape[1] else 1)


def _data(shape: Shape, fewest: int = 1) -> st.SearchStrategy[Any]:
    """X and y, as a list of rows, any of which Hypothesis can delete."""

    def table(columns: int) -> st.SearchStrategy[Any]:
        least = columns if shape == "tall" else 1
        most = columns - 1 if shape == "wide" else _MOST_COLUMNS + 1
        return st.lists(st.tuples(*[_ENTRIES] * (columns + 1)), min_size=least, max_size=most)

    def build(rows: list[tuple[int, ...]]) -> Any:
        X, y = np.array(rows, float)[:, 1:], np.array(rows, float)[:, 0]
        return X + np.eye(*X.shape), y + 1

    widths = range(2 if shape == "wide" else fewest, _MOST_COLUMNS + 1)
    return st.one_of(*map(table, widths)).map(build)


_DEGENERATE: dict[str, Callable[[Any, Any], Any]] = {
    "one column": lambda X, y: (X[:, :1], y),
    "one row": lambda X, y: (X[:1], y[:1]),
    "zero y": lambda X, y: (X, 0 * abs(y)),
    "zero X": lambda X, y: (0 * abs(X), y),
    "zero column": lambda X, y: (np.c_[X, np.zeros(len(X))], y),
    "zero row": lambda X, y: (np.r_[X, np.zeros((1, X.shape[1]))], np.r_[y, 1]),
    "constant column": lambda X, y: (np.c_[X, np.ones(len(X))], y),
    "equal rows": lambda X, y: (np.r_[X, X[:1]], np.r_[y, 1]),
    "equal columns": lambda X, y: (np.c_[X, X[:, 0]], y),
}
