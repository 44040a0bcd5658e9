"""A rate: the risk of least squares with p features, as the number of samples grows."""

import numpy as np
from hypothesis import strategies as st

from checker import Erratum, rate

models = {"p": st.integers(1, 10), "sigma": st.floats(0.1, 10)}


@rate(
    "textbook.least-squares",
    formula=r"\|\hat\theta - \theta\|^2 \le C\, \sigma^2 p / n",
    given=models,
    cost="linear",
)
def risk(rng, size, p, sigma):
    """The risk of least squares."""
    X, theta = rng.standard_normal((size, p)), np.ones(p)
    y = X @ theta + sigma * rng.standard_normal(size)
    error = np.linalg.solve(X.T @ X, X.T @ y) - theta
    return error @ error, sigma**2 * p / size


@rate(
    "textbook.least-squares.no-root",
    formula=r"\|\hat\theta - \theta\| \le C\, \sigma p / n",
    given=models,
    cost="linear",
    erratum=Erratum("false as stated", "The norm, unlike its square, falls like the root of p/n."),
)
def no_root(rng, size, p, sigma):
    """The risk of least squares, with a square root lost."""
    return np.sqrt(risk(rng, size, p, sigma)[0]), sigma * p / size
