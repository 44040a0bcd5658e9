"""What a claim's function returned, checked for shape."""

from typing import Any

import numpy as np

from checker.claims.errors import ClaimError


def unpack(returned: Any, most: int = 2) -> tuple[Any, ...]:
    if not isinstance(returned, tuple) or not 2 <= len(returned) <= most:
        raise ClaimError(
            f"The function returned a {type(returned).__name__}"
            + (f" of {len(returned)} items" if isinstance(returned, tuple) else "")
            + ". End it with `return left, right`; the engine makes the comparison."
        )
    return returned


def matched(*sides: Any, dtype: type) -> tuple[Any, ...]:
    """Arrays of one shape. Only a single number is broadcast: (3,) against (3, 1) is a slip."""
    arrays: list[Any] = [np.asarray(side, dtype=dtype) for side in sides]
    shapes = {array.shape for array in arrays if array.ndim}
    if len(shapes) > 1:
        raise ClaimError(
            f"The sides have shapes {' and '.join(str(array.shape) for array in arrays)}. "
            "Give them one shape, or make one of them a single number."
        )
    if any(array.size == 0 for array in arrays):
        raise ClaimError("A side is empty. Return at least one number for each instance.")
    if dtype is float and any(np.isnan(array).any() for array in arrays):
        raise not_a_number()
    return tuple(np.broadcast_arrays(*arrays))


def pair(returned: Any, dtype: type) -> tuple[Any, ...]:
    return matched(*unpack(returned), dtype=dtype)


def not_a_number() -> ClaimError:
    return ClaimError(
        "A side is NaN. Add the hypothesis that rules this instance out, and give any st.floats "
        "both bounds."
    )


def was_drawn_from(rng: np.random.Generator, twin: np.random.Generator) -> bool:
    """Whether `rng` has moved on from its unused twin. Both are spent by the question."""
    return rng.random() != twin.random() or rng.spawn(1)[0].random() != twin.spawn(1)[0].random()


def unseeded() -> ClaimError:
    return ClaimError(
        "Two calls with the same arguments gave different sides, so some randomness ignores the "
        "seed. Draw only from the `rng` argument, or from the strategies in given."
    )
