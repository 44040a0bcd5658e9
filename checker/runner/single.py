"""Checks one claim in this process, as a notebook wants."""

from threadpoolctl import threadpool_limits

from checker.claims.claim import Claim
from checker.claims.errors import UsageError
from checker.claims.result import Result
from checker.claims.run import Run
from checker.engines.deliberation import decide


def check(
    claim: Claim, *, profile: str = "default", seed: int = 0, examples: bool = True
) -> Result:
    """Decide a claim here and now, with the verdict that `ridgecheck run` would reach."""
    if not isinstance(claim, Claim):
        raise UsageError(
            f"check takes a claim, not {claim!r}. Decorate a function with @identity, "
            "@inequality, @tail, @limit or @rate, and pass that."
        )
    return decide_here(claim, Run(profile=profile, seed=seed, examples=examples))


def decide_here(claim: Claim, run: Run) -> Result:
    import scipy.linalg  # noqa: F401 (SciPy has a BLAS of its own, which must load to be capped)

    with threadpool_limits(1):
        return decide([claim], run)[0]
