import numpy as np
import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from checker.ridge_function import (
    Design,
    Mixing,
    Noise,
    check_assumption_2,
    check_assumption_3,
    curvature_weights,
    psi2_norm,
)
from checker.ridge_function.notation import noise_in_symbols
from checker.ridge_function.strategies import families

seeded = settings(derandomize=True, max_examples=80, deadline=None, database=None)


@pytest.mark.parametrize("shape", ["sphere", "torus", "cube"])
@pytest.mark.parametrize("mean", ["zero", "folded", "intercept"])
@pytest.mark.parametrize("p", [3, 6, 7])
def test_designs_are_isotropic_with_rows_of_norm_root_p(shape, mean, p):
    design = Design(shape, mean)
    Z = design.sample(np.random.default_rng(0), 20_000, p)
    assert (Z**2).sum(axis=1) == pytest.approx(np.full(len(Z), p))
    assert np.abs(Z.T @ Z / len(Z) - np.eye(p)).max() < 0.04
    assert (Z[:, 0].mean() > 0.7) == (mean != "zero")
    assert np.abs(Z[:, 0]).max() <= design.first_coordinate_bound


@pytest.mark.parametrize(
    "noise",
    [
        Noise(scale=2.0, upper_mass=0.1),
        Noise("uniform", 2.0),
        Noise("gaussian", 2.0),
        Noise("uniform", 2.0, 0.2),
        Noise("gaussian", 2.0, 0.9),
    ],
)
def test_noise_samples_follow_the_quadrature(noise):
    sample = noise.sample(np.random.default_rng(0), 100_000)
    values, weights = noise.quadrature()
    assert check_assumption_3(values, weights)
    assert weights @ values**2 == pytest.approx(4)
    assert np.tanh(sample + 1).mean() == pytest.approx(weights @ np.tanh(values + 1), abs=0.01)
    assert np.abs(sample).max() <= noise.bound


def test_psi2_norms_with_known_values():
    assert Noise("gaussian").psi2_norm == pytest.approx(np.sqrt(2 / np.pi))
    # For an indicator of probability q the supremum is at γ = 2 log(1/q).
    assert psi2_norm([1, 0], [0.01, 0.99]) == pytest.approx((2 * np.e * np.log(100)) ** -0.5, 1e-3)


@seeded
@given(family=families(), size=st.sampled_from([(40, 3), (5, 5), (4, 30)]))
def test_families_meet_the_assumptions_at_every_size(family, size):
    sample = family.draw(np.random.default_rng(0), *size)
    assert check_assumption_2(sample.Z, np.diag(sample.singular_values))
    assert sample.y == pytest.approx(family.f(sample.X @ sample.theta) + sample.noise)
    assert np.linalg.norm(sample.singular_values * sample.theta) == pytest.approx(
        family.signal.norm
    )
    assert np.abs(sample.y).max() <= family.response_bound + 1e-12
    weights = curvature_weights(family.f, family.ell, sample.y, np.linspace(-9, 9, 50)[:, None])
    assert 0 < family.delta <= weights.min()


@seeded
@given(family=families(centred_score=True))
def test_centred_families_are_centred(family):
    assert family.centred_score


@pytest.mark.parametrize(
    "corner",
    [
        lambda f: not f.centred_score and f.design.mean == "intercept",
        lambda f: f.link != "identity" and f.loss != "quadratic" and f.signal.norm > 0,
        lambda f: not f.mixing.invertible,
        lambda f: f.mixing.invertible and not f.mixing.bounded_condition,
        lambda f: f.mixing.condition >= 1000,
    ],
)
def test_the_strategy_reaches_the_corners(corner):
    assert corner(find(families(), corner, settings=settings(seeded, phases=[Phase.generate])))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Design("ball"), "shape is 'ball'; choose one of sphere"),
        (lambda: Noise(scale=-1), "scale is -1"),
        (lambda: Noise(upper_mass=1), "upper_mass is 1"),
        (lambda: Mixing(condition=0.5), "condition >= 1"),
    ],
)
def test_impossible_recipes_are_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@pytest.mark.parametrize(
    ("noise", "text"),
    [
        (Noise("gaussian"), "N(0, 1)"),
        (Noise("uniform", 0.5), "1/2·U, where U is uniform between ±√3"),
        (Noise(upper_mass=0.1), "3 with probability 0.1, and −1/3 otherwise (centred, and skewed)"),
        (
            Noise("gaussian", upper_mass=0.2),
            "2·|U| with probability 0.2, and −1/2·|U| otherwise, where U is N(0, 1) "
            "(centred, and skewed)",
        ),
    ],
)
def test_a_law_is_described_by_its_values(noise, text):
    assert noise_in_symbols(noise) == text
