"""The job that draws from one family of a limit or a rate, at one point."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from checker.claims.claim import Claim, Function, Inputs, call, parameters
from checker.claims.errors import ClaimError
from checker.claims.plain import from_key
from checker.claims.run import Run
from checker.engines.instances import naming
from checker.engines.jobs import Failure, attempt
from checker.engines.scaling.curves import Floats
from checker.engines.scaling.laws import remembering_laws
from checker.engines.scaling.reading import Mode, read
from checker.engines.scaling.routes import Point
from checker.engines.work import numbers_drawn

# Neighbouring points lie this far apart: near enough to be smooth, far enough to round differently.
_NUDGE = 1e-3
NEIGHBOURS = 6


@dataclass(frozen=True)
class Block:
    rows: Floats
    mode: Mode
    numbers: float
    """How many random numbers a draw took."""


@dataclass(frozen=True)
class Unreachable:
    """The function failed at a size where it is allowed to."""

    message: str


def draw(
    claims: Sequence[Claim], run: Run, key: str, point: Point, optional: bool, start: int, stop: int
) -> list[Any]:
    """Draws `start` to `stop`. Where nothing is random, draw k is made at the k-th neighbour."""
    first, family = claims[0], from_key(key)
    source, shared = source_of(first), first.experiment
    random, batch = is_random(first), (stop - start) * is_batched(first, family)
    # Mutants of one claim see the same sides; the engine plants their errors afterwards.
    readers = {claim.id: claim for claim in claims}
    returned: dict[str, Any] = {id: [] for id in readers}
    numbers = 0

    def observe(number: int) -> None:
        nonlocal numbers
        inputs = family | dict(point if random else _neighbour(first, family, point, number))
        rng = run.stream("draw", name_of(first), key, repr(point), number)
        with naming(inputs):
            seen = call(source, {"draws": batch, **inputs, "rng": rng})
        numbers += numbers_drawn(rng) if number == start else 0
        for id, claim in readers.items():
            if not isinstance(returned[id], Failure):
                sides = attempt(named, inputs, claim.sides, seen) if shared else seen
                if isinstance(sides, Failure):
                    returned[id] = sides
                else:
                    returned[id].append(sides)

    def block(claim: Claim) -> Block:
        rng = run.stream("atoms", claim.id, key, repr(point), start)
        mode, rows = named(family | dict(point), read, claim, returned[claim.id], batch, rng)
        if optional and np.isinf(rows[:, 0]).any():
            raise ClaimError("The left side overflows.")
        return Block(rows, mode, numbers / max(batch, 1))

    numbered = [start] if batch else range(start, stop)
    with np.errstate(all="ignore" if optional else None), remembering_laws():
        failure = next(filter(None, (attempt(observe, number) for number in numbered)), None)
    blocks = {}
    for id, claim in readers.items():
        made = failure or (returned[id] if isinstance(returned[id], Failure) else None)
        made = made or attempt(block, claim)
        blocks[id] = Unreachable(made.message) if optional and isinstance(made, Failure) else made
    return [blocks[claim.id] for claim in claims]


def _neighbour(claim: Claim, family: Inputs, point: Point, number: int) -> Point:
    """Whole numbers move in even steps, so that their parity stays."""
    moved = tuple(
        (name, value + number * 2 * max(1, int(value * _NUDGE / 2)))
        if isinstance(value, int)
        else (name, value * (1 + number * _NUDGE))
        for name, value in point
    )
    return point if not number or claim.unmet_hypothesis({**family, **dict(moved)}) else moved


def named(inputs: Inputs, action: Function, *args: Any) -> Any:
    with naming(inputs):
        return action(*args)


def name_of(claim: Claim) -> str:
    return claim.experiment.name if claim.experiment else claim.id


def source_of(claim: Claim) -> Function:
    return claim.experiment.draw if claim.experiment else claim.sides


def is_random(claim: Claim) -> bool:
    return "rng" in parameters(source_of(claim))


def is_batched(claim: Claim, family: Inputs) -> bool:
    return "draws" in parameters(source_of(claim)) and "draws" not in family
