import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from checker.ridge_function import (
    LINKS,
    LOSSES,
    Design,
    Link,
    Loss,
    as_link,
    as_loss,
    check_assumption_1,
    check_assumption_2,
    check_assumption_3,
    check_assumption_4,
    curvature_weights,
    global_curvature,
    z,
)


@pytest.mark.parametrize(("link", "loss"), list(zip(LINKS, [*LOSSES] * 2, strict=False)))
def test_standard_functions_meet_assumption_1_with_attained_constants(link, loss):
    finding = check_assumption_1(link, loss)
    grid = np.linspace(-40, 40, 81)
    assert finding
    assert finding.constants["slope_bound"] == pytest.approx(as_link(link)(grid, 1).max())
    assert finding.constants["curvature_bound"] == pytest.approx(as_loss(loss)(grid, 2).max())


def test_an_undeclared_slope_bound_is_computed():
    finding = check_assumption_1(Link("steep", 3 * sympy.atan(z)), "quadratic")
    assert 3 <= finding.constants["slope_bound"] <= 3.04


@pytest.mark.parametrize(
    ("link", "loss", "failure"),
    [
        (Link("bump", 1 / (1 + z**2)), "quadratic", "monotonic"),
        (Link("relu", sympy.Piecewise((0, z < 0), (z, True))), "quadratic", "monotonic"),
        (Link("cubic", z**3 + z), "quadratic", "|f'|"),
        (Link("tanh", sympy.tanh(z), slope_bound=0.9), "quadratic", "|f'|"),
        ("identity", Loss("shifted", (z - 1) ** 2), "l'(0)"),
        ("identity", Loss("quartic", z**4), "|l''|"),
    ],
)
def test_each_condition_of_assumption_1_can_fail(link, loss, failure):
    (reported,) = check_assumption_1(link, loss).failures
    assert failure in reported


def test_each_condition_of_assumption_2_can_fail():
    rng = np.random.default_rng(0)
    tall, wide = Design().sample(rng, 2000, 4), Design().sample(rng, 2, 4)
    projector = np.diag([1.0, 1, 0, 0])
    stretched = tall * [3, 1, 1, 1]
    stretched *= 2 / np.linalg.norm(stretched, axis=1, keepdims=True)
    assert check_assumption_2(wide, projector)
    for Z, A, failure in [
        (tall, projector, "singular values"),
        (wide[[0, 0]], np.eye(4), "full rank"),
        (1.01 * tall, np.eye(4), "norm"),
        (stretched, np.eye(4), "second moment"),
    ]:
        (reported,) = check_assumption_2(Z, A).failures
        assert failure in reported


def test_assumption_3():
    assert check_assumption_3([3, -1 / 3], [0.1, 0.9])
    assert check_assumption_3([2, -2], [0.5, 0.5]).constants == {"psi2_norm": 2}
    assert check_assumption_3([3, -1], [0.5, 0.5]).failures == ("the noise has mean 1",)
    with pytest.raises(ValueError, match="sum to 1"):
        check_assumption_3([1, -1], [1, 1])


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    link=st.sampled_from(list(LINKS)),
    loss=st.sampled_from(list(LOSSES)),
    y=st.floats(-2, 2),
    radius=st.floats(0, 1),
)
def test_delta_is_a_close_lower_bound_over_the_whole_ball(link, loss, y, radius):
    finding = check_assumption_4([[3, 4]], [y], link, loss, centre=[0.1, 0], radius=radius)
    predictors = 0.3 + 5 * radius * np.linspace(-1, 1, 20_001)
    sampled = np.abs(curvature_weights(as_link(link), as_loss(loss), y, predictors)).min()
    assert 0.97 * sampled - 1e-3 <= finding.constants["delta"] <= sampled


def test_a_dip_too_narrow_for_sampling_is_found():
    dented = Loss("dented", z**2 / 2 + 1e-12 * sympy.exp(-((1e6 * (z - sympy.pi / 10)) ** 2)))
    assert check_assumption_4([[1]], [0], "identity", dented, centre=[0], radius=0.3)
    assert not check_assumption_4([[1]], [0], "identity", dented, centre=[0], radius=0.4)


def test_a_huber_kink_inside_the_ball_leaves_no_delta():
    assert check_assumption_4([[1]], [0.4], "identity", "huber", centre=[0], radius=0.5)
    assert not check_assumption_4([[1]], [0.6], "identity", "huber", centre=[0], radius=0.5)


def test_negative_curvature_passes_only_in_absolute_value():
    problem = {"X": [[1]], "y": [3], "link": "tanh", "loss": "quadratic", "centre": [-1]}
    assert check_assumption_4(**problem, radius=0.1)
    assert not check_assumption_4(**problem, radius=0.1, absolute=False)


def test_which_models_have_a_global_delta():
    def delta(link, loss, bound=4.0):
        return global_curvature(as_link(link), as_loss(loss), bound)

    assert delta("leaky_softplus", "quadratic") == pytest.approx(0.3, abs=0.05)
    assert 0.9 <= delta("identity", "quadratic_log_cosh", np.inf) <= 1
    assert delta("leaky_softplus", "quadratic", 20.0) == 0
    assert delta("sigmoid", "quadratic") == delta("tanh", "quadratic") == 0
    assert delta("identity", "huber") == 0
