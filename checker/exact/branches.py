"""How the optimiser steers one branch of a maximum, which the others would hide."""

from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any


@dataclass
class Branch:
    """The maximum that is met at this `place` in an evaluation is to take this `choice`."""

    place: int
    choice: int
    met: int = 0


steered: ContextVar[Branch | None] = ContextVar("steered", default=None)


def taken(branch: Branch, options: Sequence[Any]) -> Sequence[Any]:
    """The options left to this maximum. Exact ones may end in a cache, so all stay."""
    if not any(isinstance(option, float) for option in options):
        return options
    branch.met += 1
    return [options[branch.choice % len(options)]] if branch.met == branch.place + 1 else options
