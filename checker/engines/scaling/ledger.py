"""The draws that one claim has asked for, and what each of them costs."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from checker.engines.jobs import Job
from checker.engines.scaling import drawing
from checker.engines.scaling.curves import Floats
from checker.engines.scaling.routes import Point, Route, Rung
from checker.engines.scaling.surveying import Survey
from checker.engines.settings import Setting
from checker.engines.work import NUMBERS_PER_UNIT, power_of_two

Work = Generator[list[Job], Any, None]

# A job is about a tenth of a second, so that the draws of one claim spread over many workers.
_WORK_PER_JOB = 2048
_FIRST_BLOCK = 8
_WORK_PER_PASS = 4


@dataclass(frozen=True)
class Track:
    """One family on one route."""

    setting: Setting
    route: Route


@dataclass(frozen=True)
class Sample:
    """The first `draws` draws at a rung. Each `stream` has draws of its own."""

    track: Track
    rung: Rung
    draws: int
    stream: int = 0

    @property
    def place(self) -> tuple[str, Point, int]:
        return self.track.setting.key, self.rung.point, self.stream


class Ledger:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.unreachable: dict[tuple[str, Point], str] = {}
        self._blocks: dict[tuple[str, Point, int], list[Floats]] = {}
        self._numbers: dict[tuple[str, Point], float] = {}

    def fetch(self, samples: Iterable[Sample]) -> Work:
        jobs: dict[Job, tuple[str, Point, int]] = {}
        for sample in {s.place: s for s in sorted(samples, key=lambda s: s.draws)}.values():
            key, point, stream = sample.place
            longest = power_of_two(_WORK_PER_JOB / self.work(sample.track, sample.rung))
            first = longest if self.survey.batched else _FIRST_BLOCK
            start = self._held(sample) if self.reaches(sample) else sample.draws
            while start < sample.draws:
                # Blocks end at powers of two, so that claims wanting different numbers share them.
                stop = min(start + min(longest, start or first), sample.draws)
                if self.survey.batched or not self.survey.random:
                    stop = min(start + max(longest, 2), sample.draws)
                numbers = ((stream << 40) + start, (stream << 40) + stop)
                jobs[Job(drawing.draw, (key, point, sample.rung.optional, *numbers))] = sample.place
                start = stop
        for place, block in zip(jobs.values(), (yield list(jobs)), strict=True):
            if isinstance(block, drawing.Unreachable):
                self.unreachable.setdefault(place[:2], block.message)
            else:
                self._blocks.setdefault(place, []).append(block.rows)
                self._numbers.setdefault(place[:2], block.numbers)

    def reaches(self, sample: Sample) -> bool:
        return sample.place[:2] not in self.unreachable

    def has(self, sample: Sample) -> bool:
        return self.reaches(sample) and sample.place in self._blocks

    def blocks(self, sample: Sample) -> list[Floats]:
        """All that was drawn there, which may be more than the sample asked for."""
        return self._blocks[sample.place]

    def work(self, track: Track, rung: Rung) -> float:
        """Of one draw. Above the rungs that were drawn, it grows as the declared cost does."""
        # Each of a function's many calls is likely to pass over all its numbers.
        passes = self.survey.overhead / _WORK_PER_PASS
        numbers = max(rung.numbers, rung.size * passes * bool(rung.numbers))
        for below in reversed(track.route.rungs[: track.route.rungs.index(rung) + 1]):
            if (seen := self._numbers.get((track.setting.key, below.point))) is not None:
                growth = rung.numbers / below.numbers if below.numbers else 1
                numbers = max(numbers, seen * min(growth, (rung.size / below.size) ** 2))
                break
        return self.survey.overhead + numbers / NUMBERS_PER_UNIT

    @property
    def totals(self) -> dict[str, Any]:
        sizes = [value for _, point, _ in self._blocks for _, value in point]
        return {
            "instances": len({key for key, _, _ in self._blocks}),
            "draws": sum(len(block) for blocks in self._blocks.values() for block in blocks),
            "largest_size": int(np.max(sizes, initial=0)),
        }

    def _held(self, sample: Sample) -> int:
        return sum(map(len, self._blocks.get(sample.place, ())))
