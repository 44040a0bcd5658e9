"""The instances that were evaluated in earnest, and what each came to."""

import dataclasses
from dataclasses import dataclass
from functools import cache, partial
from typing import Literal

from checker.claims.claim import Claim, Inputs
from checker.claims.plain import entry_name, to_key, witness
from checker.claims.result import Witness
from checker.engines.comparison import Comparison, compare
from checker.engines.instances import naming, require_arguments
from checker.engines.search.provenance import rounded_arguments
from checker.engines.search.redrawing import Choices, Place, confirmed, confirmed_example
from checker.engines.sides import unseeded

Origin = Literal["found", "given"]

# This many instances are evaluated twice, to notice randomness that ignores the seed.
_REPEATED = 3


@dataclass(frozen=True)
class Trial:
    inputs: Inputs
    comparison: Comparison
    origin: Origin = "found"

    @property
    def violates(self) -> bool:
        return self.comparison.state == "violated"

    def witness(self, claim: Claim) -> Witness:
        seen = self.comparison
        at = f"At {entry_name(claim, self.inputs, *seen.entry)}." if seen.entry else ""
        note = seen.note or at
        return witness(self.inputs, left=seen.left, right=seen.right, note=note, origin=self.origin)


class Trials:
    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.partners: list[Inputs] = [{}]
        """Values for the arguments that `given` does not draw, of which one must serve."""
        self._without_library = dataclasses.replace(claim, library=None)
        self._made: dict[str, Trial] = {}
        self._computed = cache(partial(rounded_arguments, claim.given))
        self._is_rigorous = not (claim.floats or claim.exists or claim.mutation)

    def __len__(self) -> int:
        return len(self._made)

    def trial(
        self,
        inputs: Inputs,
        origin: Origin = "found",
        *,
        extreme: bool = False,
        place: Place | Choices | None = None,
    ) -> Trial:
        """An `extreme` instance is one where the claim's `library` need not keep eight digits.

        `place` tells how to draw it again, which a violation must be. An example has none.
        """
        key = to_key(inputs)
        if key not in self._made:
            with naming(inputs):
                trial = self._evaluate(inputs, origin, extreme)
                if trial.violates and self._is_rigorous:
                    seen = (
                        confirmed(self.claim, inputs, place, trial.comparison)
                        if place
                        else confirmed_example(self.claim, inputs, trial.comparison)
                    )
                    trial = dataclasses.replace(trial, comparison=seen)
            self._made[key] = trial
        return self._made[key]

    def _evaluate(self, inputs: Inputs, origin: Origin, extreme: bool) -> Trial:
        claim = self._without_library if extreme else self.claim
        is_early = len(self._made) < _REPEATED
        if is_early or origin == "given":
            require_arguments(claim.sides, inputs)
        comparison = compare(claim, inputs, self._computed)
        if is_early and compare(claim, inputs, self._computed) != comparison:
            raise unseeded()
        return Trial(inputs, comparison, origin)

    def having(self, *states: str) -> list[Trial]:
        return [trial for trial in self._made.values() if trial.comparison.state in states]
