"""A limit: the upper edge of the spectrum of a sample covariance matrix."""

import numpy as np
from hypothesis import strategies as st

from checker import Erratum, experiment, limit


@experiment("textbook.spectrum", given={"ratio": st.floats(0.1, 0.5), "signs": st.booleans()})
def spectrum(rng, size, ratio, signs):
    X = rng.standard_normal((size, round(ratio * size)))
    X = np.sign(X) if signs else X
    return np.linalg.eigvalsh(X.T @ X / size)[-1], ratio


@limit(
    "textbook.marchenko-pastur",
    formula=r"\lambda_{\max}(X^\top X/n) \to (1 + \sqrt{p/n})^2",
    experiment=spectrum,
)
def edge(seen):
    """The Marchenko–Pastur edge."""
    largest, ratio = seen
    return largest, (1 + np.sqrt(ratio)) ** 2


@limit(
    "textbook.marchenko-pastur.linearised",
    formula=r"\lambda_{\max}(X^\top X/n) \to 1 + 2\sqrt{p/n}",
    experiment=spectrum,
    erratum=Erratum("false as stated", "The term p/n does not vanish in this regime."),
)
def linearised(seen):
    """The Marchenko–Pastur edge to first order."""
    largest, ratio = seen
    return largest, 1 + 2 * np.sqrt(ratio)
