"""Gordon's auxiliary problem for ridge regression: sections 6 to 9 of Han and Xu."""

from checker.ridge.gordon.penalty import Penalty
from checker.ridge.gordon.problem import GordonProblem, Minimum, Sign, draw_problem
from checker.ridge.gordon.scalar import Saddle, ScalarProblem, max_min_value, population_problem

__all__ = [
    "GordonProblem",
    "Minimum",
    "Penalty",
    "Saddle",
    "ScalarProblem",
    "Sign",
    "draw_problem",
    "max_min_value",
    "population_problem",
]
