"""Statements of other kinds: float strategies, factories, combinatorics, SciPy, ties and zeros."""

import itertools
import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import scipy
import sympy
from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.extra import numpy as numpy_strategies

from benchmarks.search.sharp import INSIDE, SIGNED, UNIT, sharp
from checker import exact, identity, inequality
from checker.strategies import arrays, covariances, positives, rationals, rotations


def float_arrays(shape, low, high):
    return numpy_strategies.arrays(float, shape, elements=st.floats(low, high), fill=st.nothing())


@st.composite
def falling_shares(draw):
    weights = sorted(draw(st.lists(st.floats(0.001, 1), min_size=3, max_size=7)), reverse=True)
    assume(weights[0] > weights[-1])
    return np.array(weights) / sum(weights)


@sharp("third-share", given={"p": falling_shares()})
def third_share(p):
    return p[0] * p[2] ** 2, 1 / 27


GRAMS = float_arrays((3, 3), -1, 1).map(lambda root: root @ root.T + 0.1 * np.eye(3))


@sharp("oppenheim", given={"A": GRAMS, "B": GRAMS})
def oppenheim(A, B):
    return exact.det(A) * np.prod(np.diag(B)), exact.det(A * B)


@dataclass
class Triangle:
    first: float
    second: float

    @property
    def angles(self):
        return self.first, self.second, math.pi - self.first - self.second


TRIANGLES = st.floats(0.01, 3).flatmap(
    lambda first: st.builds(Triangle, st.just(first), st.floats(0.01, 3.1 - first))
)


@sharp("weighted-cosines", given={"triangle": TRIANGLES})
def weighted_cosines(triangle):
    """Wolstenholme's inequality for the weights 2, 3 and 4."""
    a, b, c = map(math.cos, triangle.angles)
    return 24 * a + 16 * b + 12 * c, 29


@sharp("footrule", given={"order": st.permutations(range(12))})
def footrule(order):
    return sum(abs(place - item) for place, item in enumerate(order)), 72


@sharp("mantel", given={"edges": st.lists(st.booleans(), min_size=28, max_size=28)})
def mantel(edges):
    """Each triangle of a graph on eight vertices pays for one edge beyond 16."""
    graph = np.zeros((8, 8), dtype=int)
    graph[np.triu_indices(8, 1)] = edges
    return sum(edges) - int(np.sum(graph @ graph * graph)), 16


@sharp("landau", given={"order": rationals(0, 5), "x": rationals(0, 40)}, floats=True)
def landau(order, x):
    """Landau's bound on Bessel functions, with its constant rounded up."""
    return abs(scipy.special.jv(order, x)) * x ** (1 / 3), 0.785747


@sharp("spectral-spread", given={"A": arrays((4, 4), SIGNED)}, floats=True)
def spectral_spread(A):
    """Mirsky's bound on the distance between two eigenvalues."""
    spectrum = scipy.linalg.eigvals(A)
    return abs(spectrum[:, None] - spectrum).max(), math.sqrt(2) * np.linalg.norm(A)


def gautschi(truth, shift):
    @inequality(f"{truth}.kershaw", given={"x": st.floats(0.5, 20), "s": rationals(0.05, 0.95)})
    def kershaw(x, s):
        """Kershaw's lower bound holds with s / 2, and for large x with no more."""
        return (x + shift * s) ** (1 - s), exact.gamma(x + 1) / exact.gamma(x + s)


gautschi("true", 0.5)
gautschi("false", 0.505)


def schur_form(power):
    def sides(v):
        x, y, z = v
        return 0, sum(a**power * (a - b) * (a - c) for a, b, c in ((x, y, z), (y, z, x), (z, x, y)))

    return sides


inequality("true.schur-over-decades", given={"v": arrays(3, positives(5))})(schur_form(2.5))


@inequality("false.lax-of-four", given={"v": arrays(4, positives(4))})
def lax(v):
    """The form of Lax and Lax is nonnegative in three and in five variables only."""
    return 0, sum(math.prod(a - b for b in np.delete(v, at)) for at, a in enumerate(v))


@inequality("false.symmetrised-product", given={name: covariances(2, 4) for name in "ABC"})
def symmetrised_product(A, B, C):
    return 0, np.trace(A @ B @ C) + np.trace(A) * np.trace(B) * np.trace(C) / 9


@inequality("false.choi-form", given={"x": arrays(3, positives(3)), "y": arrays(3, positives(3))})
def choi(x, y):
    """Choi's biquadratic form is nonnegative with the weight 1, and with no less."""
    cross = (x * y) @ np.roll(x * y, 1)
    return 0, (x * x) @ (y * y) - 2 * cross + 0.99 * (x * x) @ np.roll(y * y, 1)


@inequality("false.diagonal-of-a-rotation", given={"Q": rotations(5)})
def horn(Q):
    """Horn: with one sign changed, the diagonal of a rotation sums to at most n − 2."""
    return np.trace(Q) - 2 * Q[0, 0], 2.997


@inequality(
    "false.falling-triples",
    given={"x": arrays(6, UNIT)},
    assuming={"Σx ≤ 2": lambda x: x.sum() <= 2, "x falls": lambda x: all(x[1:] <= x[:-1])},
)
def triples(x):
    return sum(map(math.prod, itertools.combinations(x, 3))), 0.74


@inequality("false.strict-lagrange", given={"v": arrays(4, rationals(1, 9))}, strict=True)
def strict_lagrange(v):
    weights = np.array([2, 3, 5, 7])
    return (weights @ v) ** 2, 87 * (v @ v)


@inequality(
    "false.strict-in-floats", given={"x": st.floats(0, 9), "y": st.floats(0, 9)}, strict=True
)
def strict_in_floats(x, y):
    return 2.6 * x + 8.2 * y, x * x + y * y + 18.5


@inequality(
    "false.no-cube-of-three", given={"v": st.lists(st.integers(1, 60), min_size=4, max_size=4)}
)
def three_cubes(v):
    """A cube is the sum of three, as 6³ and 9³ are, also beyond 20³."""
    return int(v[3] > 20), abs(v[0] ** 3 + v[1] ** 3 + v[2] ** 3 - v[3] ** 3)


@identity("false.cyclotomic-height", given={"n": st.integers(1, 120)})
def cyclotomic_height(n):
    """First fails at 105."""
    return int(max(map(abs, sympy.cyclotomic_poly(n, polys=True).all_coeffs()))), 1


@identity("false.clipped-distance", given={"v": arrays(5, SIGNED)})
def clipped(v):
    """The clip binds only in a ball of radius 0.1."""
    distance = exact.norm(v - Fraction(1, 3) * np.array([1, -2, 0, 2, -1]))
    return exact.maximum(distance, 0.1), distance


t, end = sympy.symbols("t end")


@inequality("false.dawson", given={"x": rationals(0, 4)})
def dawson(x):
    """Dawson's integral reaches 0.54104."""
    return exact.evaluate(
        sympy.Integral(sympy.exp(t * t - end * end), (t, 0, end)), {end: x}
    ), 0.541


@inequality("false.median-of-gamma", given={"a": positives(2)})
def median_of_gamma(a):
    """The median exceeds a − 1/3, and comes within any margin of it."""
    return exact.gamma_lower(a + 1, a + 0.667, regularized=True), 0.5


@inequality("true.some-convex-weight", given={"a": INSIDE, "b": INSIDE}, exists={"w": UNIT})
def some_weight(a, b, w):
    return abs(w * a + (1 - w) * b - exact.sqrt(a * b)), 0.001
