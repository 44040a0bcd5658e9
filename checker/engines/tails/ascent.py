"""The largest constant within a box of settings, as the box grows in one parameter.

A grid misses the worst setting of a stage, and a range may end before a true bound bites. So a
suspect is measured again: between the points of the grid, and beyond the ranges.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from typing import TypeVar

import numpy as np

from checker.engines.jobs import Failure, attempt
from checker.engines.scaling.curves import Floats
from checker.engines.scaling.routes import PATH_POINTS, Point, is_whole
from checker.engines.tails.constant import LARGEST, Need
from checker.engines.tails.needs import Needs
from checker.engines.work import bytes_held, calls_made

# Rarer failures are left to the rule on rarity, so that growth here is due to the parameter.
_RAREST, _HITS = 2**-8, 16
# Where that may be all that stops the growth, there is one more look.
_RAREST_AT_LAST = 2**-13
# Stages beyond the range, and the factor from one to the next: at least, and at most.
_BEYOND, _STRIDES = 4, (4.0, 16.0)
# That factor while a bound has still to bite.
_FAR_STRIDE = 32
# The other parameters open up this many times as fast, since a ridge may be as steep as n ∝ 1/ε².
_OTHERS_PACE = 2
# Settings tried at a stage, for each parameter, by the level of the profile.
_TRIES = (16, 24, 48)
# They lie this far from the leader, in logarithms: at least, and at most.
_MOVES = (0.05, 4.0)
# Points of the grid that are tried first.
_LEADERS = 3
# A setting takes the lead if it needs this share more.
_GAIN = 0.02
# Memory that any call may hold, whatever the parameters.
_OVERHEAD = 2**16

Found = TypeVar("Found")


class Ascent:
    """Positions are the logarithms of the parameters."""

    def __init__(self, needs: Needs, name: str, sign: int) -> None:
        self.needs, self.name, self.sign = needs, name, sign
        self._over, self._axis = needs.claim.over, list(needs.claim.over).index(name)
        self._rng = needs.run.stream("ascent", needs.claim.id, name, sign)
        self._tries = _TRIES[needs.run.budget.level] * len(self._over)
        self._grid = sorted((n for _, n in needs.informative()), key=lambda n: -n.log.value)
        self._is_free = cache(self._costs_nothing)
        self._path: list[Floats] = []
        self._best: Need | None = None
        self._see_down_to(_RAREST, 1 / 8)

    def stages(self) -> Iterator[tuple[Need, bool]]:
        """Each is the worst so far, placed at the far side of its box, and says if that lies
        beyond the range. They end where the hypotheses, the cost or the function allow no more."""
        return self._through(self._boxes())

    def far_stages(self) -> list[Need]:
        """After the stages: a few more, in long strides."""
        boxes = [box for box, _ in self._boxes()]
        stride = (boxes[-1] - boxes[-2]) * self._is_free(self.name)
        stride *= math.log(_FAR_STRIDE) / (abs(stride[self._axis]).max() or 1)
        far = ((boxes[-1] + step * stride, True) for step in range(1, _BEYOND + 1) if stride.any())
        return [need for need, _ in self._through(far)]

    def among_rarer_failures(self) -> Need | None:
        """After the stages: the worst of the last box, if far rarer failures count too."""
        self._see_down_to(_RAREST_AT_LAST, 1)
        self._search([*self._boxes()][-1][0])
        return self._best

    def is_cramped(self, need: Need) -> bool:
        """Whether it lies near an open end of another range, too dear to be followed further."""
        return any(
            abs(math.log2(value / self._over[name][sign > 0])) < 1 and not self._is_free(name)
            for name, value in need.point
            for sign in self.needs.ways[name] * (name != self.name)
        )

    def _through(self, boxes: Iterator[tuple[Floats, bool]]) -> Iterator[tuple[Need, bool]]:
        for box, beyond in boxes:
            arrived = self._search(box)
            if self._is_hopeless:
                return
            if self._best and arrived:
                yield replace(self._best, reach=self._value(self.name, self._far(box))), beyond

    def _see_down_to(self, rarest: float, share: float) -> None:
        numbers = max(need.numbers for need in self._grid)
        self._draws = self.needs.draws(int(_HITS / rarest), share / self._tries, numbers)
        self._rarest = _HITS / self._draws
        self._fresh_draws = max(4 * self._draws, self.needs.stage_draws(numbers))

    def _search(self, box: Floats) -> bool:
        """Whether any setting on the far side could be drawn."""
        if self._is_hopeless:
            return False
        before, (leader, arrived) = self._best, self._climb(box)
        if not leader:
            return arrived
        # Noise may have put the leader a little short of the far side.
        across = tuple((dict(leader) | {self.name: self._value(self.name, self._far(box))}).items())
        for point in dict.fromkeys([leader, across]):
            if (best := self._best) and (point == best.point or self._is_hopeless):
                continue
            fresh = self._at(point, partial(self._measure, point, best.log.value if best else 0))
            if fresh and fresh.log.value > (best.log.value if best else -math.inf):
                self._best = fresh
        if self._best and self._best is not before:
            self._path.append(_position(self._best.point))
        return arrived

    @property
    def _is_hopeless(self) -> bool:
        return bool(self._best and self._best.log.value == math.inf)

    def _far(self, box: Floats) -> float:
        return float(box[self._axis, int(self.sign > 0)])

    def _boxes(self) -> Iterator[tuple[Floats, bool]]:
        """A row of ends for each parameter."""
        whole = np.log(np.array(list(self._over.values()), dtype=float))
        near, far = whole[self._axis][:: self.sign]
        edges = np.linspace(near, far, PATH_POINTS)
        for value in dict.fromkeys(self._value(self.name, edge) for edge in edges):
            box = whole.copy()
            box[self._axis, int(self.sign > 0)] = math.log(value)
            yield box, False
        if self._is_free(self.name):
            ways = self.needs.ways
            free = [[s * (s in ways[n] and self._is_free(n)) for s in (-1, 1)] for n in ways]
            opening = _OTHERS_PACE * np.array(free)
            opening[self._axis] = min(self.sign, 0), max(self.sign, 0)
            stride = np.clip(abs(edges[1] - edges[0]), *np.log(_STRIDES))
            for step in range(1, _BEYOND + 1):
                yield whole + step * stride * opening, True

    def _climb(self, box: Floats) -> tuple[Point | None, bool]:
        best, path, far = self._best, self._path, self._far(box)
        leader, floor = (best.point, best.log.value) if best else (None, -math.log(LARGEST))
        drawn = {leader: True} if leader else {}
        known = [_position(need.point) for need in self._grid]
        inside = [at for at in known if np.allclose(at, at.clip(*box.T))]
        nearest = sorted(known, key=lambda at: round(abs(at[self._axis] - far), 1))
        starts = [*inside[:_LEADERS], *self._onwards([*nearest[:_LEADERS], *path[-1:]], path, far)]
        for number in range(len(starts) + self._tries):
            if number < len(starts):
                position = starts[number]
            else:
                # Half of the moves keep to the far side, where growth would show.
                origin = _position(leader) if leader else starts[self._rng.integers(len(starts))]
                position = origin + self._move()
                position[self._axis] = far if number % 2 else position[self._axis]
            point = self._point(position.clip(*box.T))
            if point not in drawn:
                log = self._at(point, partial(self._above, point, floor + _GAIN))
                drawn[point] = log is not None
                if log is not None and log > floor:
                    leader, floor = point, log
        edge = self._value(self.name, far)
        return leader, any(dict(point)[self.name] == edge for point in drawn if drawn[point])

    def _onwards(self, origins: list[Floats], path: list[Floats], far: float) -> Iterator[Floats]:
        """To the far side: straight across, with all the others, and the way that the path goes."""
        ways = [np.eye(len(self._over))[self._axis], np.ones(len(self._over))]
        ways += [path[-1] - earlier for earlier in path[-4:-1]]
        for origin in origins:
            for way in ways if origin is origins[-1] else ways[:1]:
                if way[self._axis]:
                    yield origin + way * (far - origin[self._axis]) / way[self._axis]

    def _move(self) -> Floats:
        length = math.exp(self._rng.uniform(*np.log(_MOVES)))
        moving = self._rng.random(len(self._over)) < 0.7
        return length * self._rng.standard_normal(len(self._over)) * moving

    def _above(self, point: Point, floor: float) -> float:
        return self.needs.bisection.above(point, self._draws, floor, _GAIN, self._rarest)

    def _measure(self, point: Point, start: float) -> Need:
        # The leader may owe its place to luck, and its failure may be rarer than it seemed.
        rarest = self._rarest / 2
        return self.needs.bisection.need(point, self._fresh_draws, start, "ascent", rarest)

    def _at(self, point: Point, action: Callable[[], Found]) -> Found | None:
        """Nothing where a hypothesis fails, or the function does beyond the ranges."""

        def if_allowed() -> Found | None:
            unmet = self.needs.claim.unmet_hypothesis({**self.needs.family.inputs, **dict(point)})
            return None if unmet else action()

        if all(self._over[name][0] <= value <= self._over[name][1] for name, value in point):
            return if_allowed()
        with np.errstate(all="ignore"):
            result = attempt(if_allowed)
        return None if isinstance(result, Failure) else result

    def _costs_nothing(self, name: str) -> bool:
        """Whether a call takes the same numbers, calls and memory at both ends of its range."""
        axis = list(self._over).index(name)
        lines: dict[Point, list[Point]] = {}
        for point in self.needs.grid.values():
            lines.setdefault(point[:axis] + point[axis + 1 :], []).append(point)
        line = max(reversed(lines.values()), key=len)

        def costs(point: Point) -> list[float]:
            def call() -> float:
                return self.needs.bisection.tally(point, 0.0, 16, "cost").numbers

            return [call(), calls_made(call), bytes_held(call) + _OVERHEAD]

        ratios = np.divide(costs(line[0]), costs(line[-1]))
        return len(line) > 1 and bool((abs(np.log2(ratios)) < 2).all())

    def _value(self, name: str, log: float) -> float:
        if is_whole(self._over[name]):
            return round(math.exp(log))
        exact = [end for end in self._over[name] if math.isclose(math.log(end), log, abs_tol=5e-3)]
        return exact[0] if exact else float(f"{math.exp(log):.3g}")

    def _point(self, position: Floats) -> Point:
        return tuple((n, self._value(n, log)) for n, log in zip(self._over, position, strict=True))


def _position(point: Point) -> Floats:
    return np.log([float(value) for _, value in point])
