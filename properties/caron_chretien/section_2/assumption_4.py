"""The two worked examples under Assumption 4."""

from fractions import Fraction
from typing import Any

from hypothesis import strategies as st

from checker import Erratum, corrected, exact, identity, inequality, ridge_function
from checker.ridge_function import as_link, as_loss, curvature_weights
from checker.strategies import rationals
from properties.caron_chretien.models.exact_models import at

LOGISTIC = "The text calls f the Softplus function; the formula, which is checked, is the logistic."


def either(condition: Any, first: Any, second: Any) -> Any:
    """A choice that a proof can trace."""
    return condition * first + (1 - condition) * second


def huber(z: Any, eta: Any) -> Any:
    """The loss as printed, but without `abs`, whose kink would hide its derivatives at z = 0."""
    return either(z**2 <= eta**2, z**2 / 2, eta * (either(z > eta, z, -z) - eta / 2))


def logistic(z: Any, order: int = 0) -> Any:
    return at(as_link("sigmoid").derivative(order), z)


@identity(
    "cc.assumption-4.linear-delta",
    cite="First example under Assumption 4",
    formula=r"\ell(z)=\tfrac12z^2,\ f(z)=z \implies "
    r"|\ell''(y-f(z))f'(z)^2-\ell'(y-f(z))f''(z)| = 1",
    given={"y": rationals(), "z": rationals()},
    library=lambda y, z: curvature_weights(
        as_link("identity"), as_loss("quadratic"), exact.floats(y), exact.floats(z)
    ),
)
def linear_delta(y: Any, z: Any) -> tuple[Any, Any]:
    """Linear regression has δ = 1."""
    f, ell = as_link("identity").expression, as_loss("quadratic").expression
    return abs(exact.derivative(lambda t: at(ell, y - at(f, t)), z, 2)), 1


@identity(
    "cc.assumption-4.huber-derivatives",
    cite="Second example under Assumption 4",
    formula=r"\ell'(z)=\begin{cases}z&|z|\le\eta\\\eta&z>\eta\\-\eta&z<-\eta\end{cases}\qquad"
    r"\ell''(z)=\begin{cases}1&|z|\le\eta\\0&|z|>\eta\end{cases}",
    reading="At |z| = η, where ℓ″ does not exist, the printed value is the one from inside.",
    given={
        "z": rationals(-4, 4),
        "eta": st.sampled_from([Fraction(k, 8) for k in (8, 1, 4, 20)]),
    },
    library=lambda z, eta: ridge_function.huber(exact.floats(eta)).jet(exact.floats(z), (1, 2)),
)
def huber_derivatives(z: Any, eta: Any) -> tuple[Any, Any]:
    """The derivatives of the Huber loss."""
    derivatives = [exact.derivative(lambda t: huber(t, eta), z, order) for order in (1, 2)]
    inside = abs(z) <= eta
    return derivatives, [either(inside, z, either(z > eta, eta, -eta)), either(inside, 1, 0)]


@identity(
    "cc.assumption-4.sigmoid-derivatives",
    cite="Second example under Assumption 4",
    formula=r"f(z)=\frac1{1+e^{-z}},\quad f'(z)=\frac{e^{-z}}{(1+e^{-z})^2},\quad "
    r"f''(z)=\frac{2e^{-2z}}{(e^{-z}+1)^3}-\frac{e^{-z}}{(e^{-z}+1)^2}",
    reading=LOGISTIC,
    given={"z": rationals(-30, 30)},
    library=lambda z: as_link("sigmoid").jet(exact.floats(z), (1, 2)),
)
def sigmoid_derivatives(z: Any) -> tuple[Any, Any]:
    """The derivatives of the logistic link."""
    decay = exact.exp(-z)
    first = decay / (1 + decay) ** 2
    second = 2 * exact.exp(-2 * z) / (decay + 1) ** 3 - decay / (decay + 1) ** 2
    return [exact.derivative(logistic, z, order) for order in (1, 2)], [first, second]


@inequality(
    "cc.assumption-4.sigmoid-ratio",
    cite="Second example under Assumption 4",
    formula=r"1 < f'(z)/f''(z)",
    uses=["cc.assumption-4.sigmoid-derivatives"],
    reading=f"{LOGISTIC} For the softplus log(1 + eᶻ) the ratio is 1 + eᶻ, and does exceed 1.",
    strict=True,
    given={"z": rationals()},
    assuming={"z ≠ 0, where f″ vanishes": lambda z: z != 0},
    examples=[{"z": Fraction(1)}],
    in_symbols=lambda: {"f(z)": "1/(1 + e^(−z))"},
    erratum=Erratum(
        "typo", "The ratio is 1/(1 − 2f(z)), which is below −1 for z > 0; its size exceeds 1."
    ),
)
def sigmoid_ratio(z: Any) -> tuple[Any, Any]:
    """The logistic link's first derivative exceeds its second, as a ratio."""
    return 1, logistic(z, 1) / logistic(z, 2)


@corrected(sigmoid_ratio, formula=r"(f''(z)/f'(z))^2 < 1")
def sigmoid_ratio_in_size(z: Any) -> tuple[Any, Any]:
    return (logistic(z, 2) / logistic(z, 1)) ** 2, 1


@st.composite
def small_residuals(draw: st.DrawFn) -> dict[str, Any]:
    """One observation, whose linear predictor z lies within `reach` of the true one."""
    eta, share = draw(rationals(0, 1, open=True)), draw(rationals(-1, 1, open=True))
    # The link's slope is at most 1/4, so the residual stays below η this far from z*.
    reach = 4 * eta * (1 - abs(share)) * draw(rationals(0, 1, open=True))
    z_star = draw(rationals(-5, 5))
    z = z_star + reach * draw(rationals(-1, 1))
    return {"eta": eta, "noise": share * eta, "z_star": z_star, "reach": reach, "z": z}


def residuals_stay_small(eta: Any, noise: Any, z_star: Any, reach: Any) -> bool:
    response = logistic(z_star) + noise
    return all(abs(response - logistic(end)) <= eta for end in (z_star - reach, z_star + reach))


def huber_weight(eta: Any, noise: Any, z_star: Any, z: Any) -> Any:
    return exact.derivative(lambda t: huber(logistic(z_star) + noise - logistic(t), eta), z, 2)


@inequality(
    "cc.assumption-4.huber-delta",
    cite="Second example under Assumption 4",
    formula=r"1-\eta \le |\ell''(Y_i-f(z))f'(z)^2-\ell'(Y_i-f(z))f''(z)|,\quad z=X_i^\top\theta",
    uses=["cc.assumption-4.huber-derivatives", "cc.assumption-4.sigmoid-ratio"],
    reading=f"{LOGISTIC} The value fails for the softplus too, whose slope tends to 0 on the left.",
    given=small_residuals(),
    assuming={
        "0 < η < 1": lambda eta: 0 < eta < 1,
        "|Y − f| ≤ η wherever the ball takes the predictor": residuals_stay_small,
        "θ lies in the ball": lambda z, z_star, reach: abs(z - z_star) <= reach,
    },
    examples=[
        {
            "eta": Fraction(1, 2),
            "noise": Fraction(0),
            "z_star": Fraction(0),
            "reach": Fraction(1),
            "z": Fraction(0),
        }
    ],
    in_symbols=lambda noise, z_star, reach: {
        "f(z)": "1/(1 + e^(−z))",
        "ℓ(z)": "Huber's loss with threshold η",
        "ε_i": noise,
        "X_iᵀθ*": z_star,
        "r‖X_i‖": reach,
    },
    erratum=Erratum(
        "false as stated",
        "The value 1 − η leaves out the size of f′, which is at most 1/4: at a zero residual the "
        "curvature is f′² ≤ 1/16, whatever η is.",
    ),
)
def huber_delta(eta: Any, noise: Any, z_star: Any, z: Any) -> tuple[Any, Any]:
    """The Huber loss with the logistic link has δ = 1 − η."""
    return 1 - eta, abs(huber_weight(eta, noise, z_star, z))


@corrected(
    huber_delta,
    formula=r"f'(z)\,(f'(z)-\eta\,|1-2f(z)|) \le \ell''(Y_i-f(z))f'(z)^2-\ell'(Y_i-f(z))f''(z)",
)
def huber_delta_with_slope(eta: Any, noise: Any, z_star: Any, z: Any) -> tuple[Any, Any]:
    slope = logistic(z, 1)
    return slope * (slope - eta * abs(1 - 2 * logistic(z))), huber_weight(eta, noise, z_star, z)
