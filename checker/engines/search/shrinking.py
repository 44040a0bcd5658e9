"""From a point of the cube to an instance in simple rationals, and on to the simplest."""

from collections.abc import Callable, Sequence

from checker.engines.cube import FINEST, Cube
from checker.engines.search.trials import Trial, Trials

LEEWAYS = (1.0, 0.2, 0.05, 1e-2, 1e-3, 1e-4, 1e-5, 1e-7, 1e-10, FINEST)
"""How far a coordinate may move to become a simpler number, from the coarsest rounding down."""

Repair = Callable[[list[float]], list[float]]


class Shrinker:
    """Keeps a violation while it lowers whole numbers and rounds the others.

    `repair` may move a point that no longer violates, as after the loss of a dimension.
    """

    def __init__(
        self, trials: Trials, cube: Cube, point: Sequence[float], leeway: float, most: int
    ) -> None:
        self.trials, self.left, self.cube = trials, most, cube
        self.leeways = [leeway] * len(point)
        inputs = self.cube.instance(point, leeway=leeway)
        assert inputs is not None
        self.point, self.axes = self.cube.point, self.cube.axes
        self.trial = trials.trial(inputs, extreme=True, place=(cube.point, leeway))

    def simplest(self, repair: Repair) -> Trial:
        index = 0
        while index < len(self.axes):
            if self.axes[index].steps:
                self._lower(index, repair)
            index += 1
        finest = min(self.leeways, default=FINEST)
        coarser = [leeway for leeway in LEEWAYS if leeway > finest]
        any(self._accepts(self.point, [leeway] * len(self.point)) for leeway in coarser)
        for leeway in reversed(LEEWAYS):
            for index, axis in enumerate(self.axes):
                if not axis.steps and leeway > self.leeways[index]:
                    wider = [*self.leeways[:index], leeway, *self.leeways[index + 1 :]]
                    self._accepts(self.point, wider)
        return self.trial

    def _lower(self, index: int, repair: Repair) -> None:
        steps, origin = self.axes[index]
        failing, kept = int(origin * steps), min(int(self.point[index] * steps), steps - 1)
        wanted = failing
        while wanted != kept:
            point = [*self.point[:index], (wanted + 0.5) / steps, *self.point[index + 1 :]]
            if self._accepts(point, self.leeways) or (
                len(self.cube.axes) < len(self.axes)
                and self._accepts(repair(self.cube.point), [LEEWAYS[-3]] * len(point))
            ):
                kept = wanted
            else:
                failing = wanted
            wanted = kept if abs(kept - failing) < 2 else (kept + failing) // 2

    def _accepts(self, point: list[float], leeways: list[float]) -> bool:
        if self.left <= 0:
            return False
        known = len(self.trials)
        try:
            inputs = self.cube.instance(point, leeway=leeways)
            place = self.cube.point, leeways
            trial = None if inputs is None else self.trials.trial(inputs, extreme=True, place=place)
        except (ArithmeticError, ValueError):  # a side has no value there, so it is no violation
            trial = None
        self.left -= trial is None or len(self.trials) > known
        if trial is None or not trial.violates or len(self.cube.axes) > len(self.axes):
            return False
        self.trial, self.point, self.axes = trial, self.cube.point, self.cube.axes
        self.leeways = leeways[: len(self.axes)]
        return True
