"""What the tournament needs of a limit or a rate: to measure draws, and to judge a curve."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import numpy as np

from checker.claims.claim import Claim, Mutation
from checker.claims.errors import ClaimError
from checker.claims.result import Outcome, Witness
from checker.claims.run import Profile
from checker.engines.scaling.curves import Curve, Floats
from checker.engines.scaling.ledger import Ledger, Sample, Track
from checker.engines.scaling.rate_rule import Status
from checker.engines.scaling.routes import LEAST_RUNGS, Point, where
from checker.engines.tails.intervals import heavy_ends

# Rounding has taken over once neighbouring sizes scatter by this share, and this many times as
# much as they did lower down. Arithmetic functions scatter too, but from the start.
_ROUGH, _ROUGHER = 1e-5, 30.0
# It then goes on rising by this factor, unless it has swamped the value or wiped it out.
_STILL_ROUGHER, _WILD = 10.0, 0.05
# Beyond this size a product of two counts no longer fits in a NumPy integer.
OVERFLOWS = 2**31
# Fewer draws than this say nothing of how heavy the tails of a mean are.
_TO_SEE_TAILS = 256


@dataclass(frozen=True)
class Summary:
    """The draws at one rung. Arrays have an item for each column of the curve."""

    value: Floats
    error: Floats
    sides: Floats
    """Rows: a typical left side and right side."""
    spread: Floats | None = None
    """Rows: how far one draw scatters, and the error of that."""
    roughness: float = 0.0
    heavy: bool | None = None


class Judgement(Protocol):
    @property
    def status(self) -> Status: ...


Verdict = TypeVar("Verdict", bound=Judgement)


@dataclass(frozen=True)
class Finding(Generic[Verdict]):
    track: Track
    samples: list[Sample]
    summaries: list[Summary]
    judgement: Verdict
    column: int
    suspicion: float
    remarks: tuple[str, ...] = field(default=())
    """Why part of the route was left out."""


class Gauge(ABC, Generic[Verdict]):
    """`aim` is the error that support must exclude. It is relaxed if the budget falls short."""

    breadth: ClassVar[int] = 1
    witnesses: ClassVar[int] = 0
    """How many of the first tracks must have been seen before any track refutes."""

    def __init__(self, claim: Claim, budget: Profile, ledger: Ledger) -> None:
        self.claim, self.budget, self.ledger = claim, budget, ledger
        self.mode, self.random = ledger.survey.mode, ledger.survey.random
        self.aim = self.aims()[0]
        self.exhausted: set[Track] = set()
        """The suspects that can get no more draws."""
        self._summaries: dict[tuple[Any, ...], Summary] = {}

    @property
    def top_heavy(self) -> bool:
        """Whether draws are better spent on the top two rungs than on those below."""
        return False

    @abstractmethod
    def aims(self) -> list[float]:
        """From the finest to the coarsest."""

    @abstractmethod
    def summarise(self, rows: Floats, sample: Sample, mutation: Mutation | None) -> Summary: ...

    @abstractmethod
    def suspicion(self, samples: Sequence[Sample], caution: float) -> float:
        """From a few draws, less `caution` standard errors. Above 1, a family is a suspect."""

    @abstractmethod
    def judge(self, track: Track, samples: list[Sample], others: Sequence[Any]) -> Finding[Verdict]:
        """`others` are the latest findings on other tracks."""

    @abstractmethod
    def shortfall(self, finding: Finding[Verdict]) -> float:
        """The factor by which its errors must shrink for it to pass, if it is true."""

    @abstractmethod
    def acceptable(self, finding: Finding[Verdict], aim: float) -> Finding[Verdict] | None:
        """The finding under this aim, if a track that can get no further passes under it."""

    @abstractmethod
    def supported(self, passed: list[Finding[Verdict]]) -> Outcome: ...

    @abstractmethod
    def refuted(self, finding: Finding[Verdict], others: Sequence[Any]) -> Outcome: ...

    @abstractmethod
    def undecided(self, stuck: list[Finding[Verdict]]) -> Outcome: ...

    def point(self, sample: Sample) -> Point:
        """With the size under the name that the claim gives it."""
        size_name = self.claim.size_name
        return tuple((size_name if name == "size" else name, at) for name, at in sample.rung.point)

    def where(self, sample: Sample) -> str:
        return where(self.point(sample))

    def witness(self, sample: Sample, **details: Any) -> Witness:
        return sample.track.setting.witness(at=dict(self.point(sample)), **details)

    def summary(self, sample: Sample) -> Summary:
        blocks = self.ledger.blocks(sample)
        if (key := (*sample.place, len(blocks))) not in self._summaries:
            if len({block.shape[1:] for block in blocks}) > 1:
                raise ClaimError("The sides must have one shape in every draw.")
            mutation = self.claim.mutation
            planted = mutation if mutation and mutation.touches(sample.place[0]) else None
            self._summaries[key] = self.summarise(np.concatenate(blocks), sample, planted)
        return self._summaries[key]

    def curve(self, samples: Sequence[Sample]) -> Curve:
        summaries = list(map(self.summary, samples))
        if len({summary.value.shape for summary in summaries}) > 1:
            raise ClaimError(
                "The sides of a limit must have one shape at every size. Return a fixed list of "
                "quantities, such as a norm or a few coordinates."
            )
        values, errors = np.array([(s.value, s.error) for s in summaries]).transpose(1, 0, 2)
        return Curve(np.array([sample.rung.size for sample in samples], float), values, errors)

    def before_rounding(self, samples: list[Sample]) -> tuple[list[Sample], tuple[str, ...]]:
        roughness = [self.summary(sample).roughness for sample in samples]
        for rung in range(LEAST_RUNGS, len(samples)):
            here, later = roughness[rung], roughness[rung:]
            rising = max(later) > _STILL_ROUGHER * here or here > _WILD or not later[-1]
            if rising and roughness[rung] > max(_ROUGH, _ROUGHER * min(roughness[:rung])):
                return samples[:rung], (rounding_remark(self.where(samples[rung])),)
        return samples, ()

    def has_heavy_tails(self, samples: Sequence[Sample]) -> bool:
        """Whether a mean with no stated bound is too wild, or too little seen, to refute."""
        seen = [s.heavy for s in map(self.summary, samples) if s.heavy is not None]
        return self.mode == "mean" and (not seen or any(seen))


def rounding_remark(start: str) -> str:
    return f"From {start} on, machine arithmetic decides the sides, so that part is left out."


def roughness_of(values: Floats) -> Floats:
    """The scatter of values at neighbouring sizes about a cubic, along the first axis."""
    if len(values) < 5 or not np.isfinite(values).all():
        return np.zeros(values.shape[1:])
    return np.asarray(abs(np.diff(values, 4, axis=0)).max(axis=0) / np.sqrt(70))


def is_heavy(values: Floats) -> bool | None:
    return bool(np.any(heavy_ends(values))) if len(values) >= _TO_SEE_TAILS else None
