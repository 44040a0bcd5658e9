"""The links and losses that come with the library, and their look-up by name."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import TypeVar

import sympy

from checker.ridge_function.functions import Link, Loss, z

T = TypeVar("T")


@cache
def identity() -> Link:
    return Link("identity", z, slope_bound=1)


@cache
def sigmoid() -> Link:
    return Link("sigmoid", 1 / (1 + sympy.exp(-z)), slope_bound=0.25)


@cache
def tanh() -> Link:
    return Link("tanh", sympy.tanh(z), slope_bound=1)


@cache
def softplus() -> Link:
    return Link("softplus", sympy.log(1 + sympy.exp(z)), slope_bound=1)


@cache
def leaky_softplus(slope: float = 0.7) -> Link:
    """A link whose derivative rises from `slope` at minus infinity to 1."""
    if not 0 < slope <= 1:
        raise ValueError(f"slope is {slope}; a leaky softplus needs 0 < slope <= 1.")
    leak = sympy.Rational(str(slope))
    return Link("leaky_softplus", leak * z + (1 - leak) * softplus().expression, slope_bound=1)


@cache
def quadratic() -> Loss:
    return Loss("quadratic", z**2 / 2, curvature_bound=1)


@cache
def huber(threshold: float = 1.0) -> Loss:
    """Quadratic up to `threshold` and linear beyond."""
    if not 0 < threshold < float("inf"):
        raise ValueError(f"threshold is {threshold}; the Huber loss needs a positive number.")
    eta = sympy.Rational(str(threshold))
    expression = sympy.Piecewise(
        (eta * (-z - eta / 2), z < -eta), (z**2 / 2, z <= eta), (eta * (z - eta / 2), True)
    )
    return Loss("huber", expression, curvature_bound=1)


@cache
def quadratic_log_cosh() -> Loss:
    return Loss("quadratic_log_cosh", z**2 / 2 + sympy.log(sympy.cosh(z)), curvature_bound=2)


LINKS: Mapping[str, Callable[[], Link]] = {
    make.__name__: make for make in (identity, sigmoid, tanh, softplus, leaky_softplus)
}
LOSSES: Mapping[str, Callable[[], Loss]] = {
    make.__name__: make for make in (quadratic, huber, quadratic_log_cosh)
}


def as_link(link: Link | str) -> Link:
    """The link itself, or the standard one of that name."""
    return link if isinstance(link, Link) else _named("Link", link, LINKS)


def as_loss(loss: Loss | str) -> Loss:
    """The loss itself, or the standard one of that name."""
    return loss if isinstance(loss, Loss) else _named("Loss", loss, LOSSES)


def _named(kind: str, name: str, known: Mapping[str, Callable[[], T]]) -> T:
    if name not in known:
        raise ValueError(
            f"Unknown {kind.lower()} {name!r}; use one of {', '.join(known)}, "
            f"or {kind}(name, expression) for your own."
        )
    return known[name]()
