"""Wrong variants of a passing claim, derived from its two sides and what was observed."""

from checker.claims.claim import Claim, Mutation
from checker.claims.result import PASSING, Kind, Resolution, Result
from checker.engines.wording import percent


def mutations(claim: Claim, result: Result) -> list[Mutation]:
    """The first mutation is exactly as large as the stated resolution, and so confirms it."""
    if result.verdict not in PASSING or result.resolution is None:
        return []
    smallest = result.resolution.value
    if claim.form == "rate":
        return [Mutation("hasten", smallest), Mutation("hasten", smallest + 0.5), Mutation("flip")]
    if claim.form == "inequality" or (claim.form == "tail" and not claim.two_sided):
        # Negating a bound on a negative left side can loosen it, which is no error.
        gross = Mutation("flip") if claim.form == "tail" else Mutation("tighten", smallest + 1)
        return [Mutation("tighten", smallest), gross]
    gross = Mutation("scale", -max(0.25, 3 * smallest))
    # The sign of a side that a limit measures against a separate scale may not matter.
    return [
        Mutation("scale", smallest),
        gross,
        *([] if claim.form == "limit" else [Mutation("flip")]),
    ]


def describe(mutation: Mutation) -> str:
    match mutation.change:
        case "scale":
            direction = "raised" if mutation.amount > 0 else "lowered"
            return f"right side {direction} by {percent(mutation.amount)}"
        case "tighten":
            return f"bound tightened by {percent(mutation.amount)}"
        case "flip":
            return "sign of the right side flipped"
        case "hasten":
            return f"rate made faster by size^{mutation.amount:.2f}"


def clearly_worse(kind: Kind, old: Resolution, new: Resolution) -> bool:
    """Whether a resolution has worsened by more than a change of seed explains."""
    if old.unit != new.unit:
        return True
    if new.unit == "exponent":
        return new.value > old.value + 0.5
    match kind:
        case "identity":
            return new.value > max(1e3 * old.value, 1e-20)
        case "inequality":
            # How near a search comes to the tightest instance is largely luck.
            return new.value > old.value + 0.9
        case "tail":
            return new.value > 2 * old.value + 0.3
        case "rate":
            return new.value > 1.5 * old.value
