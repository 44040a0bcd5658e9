"""Checks one claim in this process, as a notebook wants."""

from msgspec.structs import asdict
from threadpoolctl import threadpool_limits

from checker.claims.claim import Claim
from checker.claims.errors import UsageError
from checker.claims.result import Result
from checker.claims.run import Run
from checker.engines.deliberation import decide


class DisplayedResult(Result, frozen=True):
    """A result that a notebook shows with its formula and plot."""

    def _repr_html_(self) -> str:
        from checker.report.html import render_result

        return render_result(self)


def check(
    claim: Claim, *, profile: str = "default", seed: int = 0, examples: bool = True
) -> Result:
    """Decide a claim here and now, with the verdict that `ridgecheck run` would reach."""
    if not isinstance(claim, Claim):
        raise UsageError(
            f"check takes a claim, not {claim!r}. Decorate a function with @identity, "
            "@inequality, @tail, @limit or @rate, and pass that."
        )
    result = decide_here(claim, Run(profile=profile, seed=seed, examples=examples))
    return DisplayedResult(**asdict(result))


def decide_here(claim: Claim, run: Run) -> Result:
    import scipy.linalg  # noqa: F401 (SciPy has a BLAS of its own, which must load to be capped)

    with threadpool_limits(1):
        return decide([claim], run)[0]
