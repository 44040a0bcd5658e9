"""Options that the exact claims share."""

from typing import Any

from properties.han_xu.algebra.model import SOLVES_2_1
from properties.han_xu.algebra.strategies import models, pairs
from properties.han_xu.algebra.symbols import any_isotropic_model, any_model, any_signed_model

SEARCHED: dict[str, Any] = {"given": {"model": models()}, "assuming": SOLVES_2_1}
EVERY_MODEL: dict[str, Any] = SEARCHED | {"symbolic": any_model}
EVERY_SIGNED_MODEL: dict[str, Any] = SEARCHED | {"symbolic": any_signed_model}
EVERY_ISOTROPIC_MODEL: dict[str, Any] = {
    "given": {"model": models(pairs(isotropic=True))},
    "assuming": SOLVES_2_1 | {"Σ = I": lambda model: all(model.pair.eigenvalues == 1)},
    "symbolic": any_isotropic_model,
}
