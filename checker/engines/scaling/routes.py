"""The points at which a claim is drawn: a ladder of sizes, or paths through `over`."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from checker.claims.claim import Claim, Cost, Range

Point = tuple[tuple[str, float], ...]
"""The arguments that grow, by name."""
Allowed = Callable[[Mapping[str, float]], bool]

LEAST_RUNGS = 3
# Paths have this many points at most, a factor of at least 2 apart.
PATH_POINTS = 7
# A path along a real range is given a size of at least this at its end, so that logarithms grow.
_LEAST_END = 16
_JUST_BEYOND = 1.001
_AT_THE_EDGE = ", at the edge"


@dataclass(frozen=True)
class Rung:
    point: Point
    size: float
    numbers: float = 0.0
    """The cost that is declared for a draw, as so many random numbers."""
    optional: bool = False
    """Whether the function may fail here, as it may at an extreme or odd size, with no `error`."""


@dataclass(frozen=True)
class Route:
    name: str
    rungs: tuple[Rung, ...]
    moving: tuple[tuple[str, int], ...] = ()
    """On a path, the parameters that move, each with +1 if it rises and -1 if it falls."""
    screening: int = 1
    """The rung at which many families can be afforded."""

    @property
    def on_edge(self) -> bool:
        return self.name.endswith(_AT_THE_EDGE)

    def __hash__(self) -> int:
        return hash((self.name, self.rungs[-1].point))


@dataclass(frozen=True)
class _Ladder:
    sizes: tuple[int, ...]
    usual: tuple[int, int]
    """Between these sizes every function must work."""
    screening: int
    numbers: Callable[[int], float]


_LADDERS: dict[Cost, _Ladder] = {
    "constant": _Ladder(tuple(32**k for k in range(1, 9)), (2**10, 2**20), 2**30, lambda n: 0),
    "linear": _Ladder(tuple(80 * 4**k for k in range(8)), (320, 20480), 1280, lambda n: n),
    "quadratic": _Ladder((40, 100, 400, 1600, 3200, 6400), (40, 1600), 100, lambda n: n * n / 16),
    "cubic": _Ladder(
        (20, 50, 200, 800, 1600, 3200), (20, 800), 50, lambda n: n * n * (0.5 + n / 800)
    ),
}
# With no noise to average, a rung costs one call, and close rungs show where rounding sets in.
_FINE_SIZES = tuple(4**k for k in range(2, 21))
_FINE_SCREENING = 4**8


def ladders(claim: Claim, random: bool, allowed: Allowed) -> list[Route]:
    """One ladder of even sizes and one of odd sizes, without the sizes that are not allowed."""
    ladder = _LADDERS[claim.cost]
    sizes = _FINE_SIZES if claim.cost == "constant" and not random else ladder.sizes
    start = claim.smallest + claim.smallest % 2
    kept = [max(start, sizes[0]), *(size for size in sizes[1:] if size >= 1.5 * start)]
    # A limit is refuted on no fewer rungs than this, so they must all be within reach.
    reach = math.inf if claim.cost == "constant" else ladder.usual[1]
    if len(kept) <= LEAST_RUNGS or kept[LEAST_RUNGS] > reach:
        top = max(ladder.usual[1], start << LEAST_RUNGS)
        lower = [2 * round(size / 2) for size in np.geomspace(kept[0], top, LEAST_RUNGS + 1)]
        kept = [*lower, *(size for size in sizes if size >= 1.5 * top)]
    least, most = ladder.usual[0], max(ladder.usual[1], kept[LEAST_RUNGS - 1])
    screening = ladder.screening if random else min(4 * ladder.screening, _FINE_SCREENING)
    routes = []
    for name, odd in (("even sizes", 0), ("odd sizes", 1)):
        rungs = tuple(
            Rung((("size", n),), n, ladder.numbers(n), bool(odd) or not least <= n <= most)
            for n in (size + odd for size in kept)
            if allowed({"size": n})
        )
        if len(rungs) >= LEAST_RUNGS:
            below = sum(rung.size < screening for rung in rungs)
            routes.append(Route(name, rungs, (), min(max(below, 1), len(rungs) - 2)))
    return routes


def where(point: Point) -> str:
    named = [f"{n} = {v:,}" if isinstance(v, int) else f"{n} = {v:g}" for n, v in point]
    return ", ".join(named).replace("size = ", "size ")


def is_whole(ends: Range) -> bool:
    return all(isinstance(end, int | np.integer) for end in ends)


def value_at(ends: Range, share: float) -> float:
    """On a logarithmic scale."""
    value = float(ends[0] * (ends[1] / ends[0]) ** share)
    return round(value) if is_whole(ends) else min(max(float(f"{value:.3g}"), ends[0]), ends[1])


def directions(name: str, over: Mapping[str, Range], allowed: Allowed) -> list[int]:
    """The ways in which a parameter is followed. A real range that ends where the hypotheses do,
    as ε ≤ 1/2 may, leads nowhere on that side."""
    if is_whole(over[name]):
        return [1]
    corners = [dict(zip(over, corner, strict=True)) for corner in product(*over.values())]

    def reaches(value: float) -> bool:
        return any(allowed(corner | {name: value}) for corner in corners)

    ends = {1: over[name][1], -1: over[name][0]}
    return [s for s, end in ends.items() if reaches(end * _JUST_BEYOND**s) or not reaches(end)]


def axis_sizes(values: list[float], direction: int) -> list[float]:
    """What plays the part of the size, for values in the order in which they are followed."""
    sizes = [value**direction for value in values]
    return [size * max(1, _LEAST_END / sizes[-1]) for size in sizes]


def paths(over: Mapping[str, Range], allowed: Allowed) -> list[Route]:
    """Each parameter alone, then each pair, then all whole ones together."""
    wholes = [name for name in over if is_whole(over[name])]
    groups = [*combinations(over, 1), *combinations(over, 2), *[tuple(wholes)] * (len(wholes) > 2)]
    ways = {name: directions(name, over, allowed) for name in over}
    # The other parameters rest where a draw is cheapest, and at each end that leads nowhere.
    usual = {name: 0.0 if name in wholes else 0.5 for name in over}
    ends = [(name, sign) for name in over if name not in wholes for sign in (1, -1)]
    bases = [usual, *(usual | {n: max(sign, 0)} for n, sign in ends if sign not in ways[n])]
    routes: dict[tuple[Point, ...], Route] = {}
    for names, base in product(groups, bases):
        for signs in product(*(ways[name] for name in names)):
            for route in _paths(over, dict(zip(names, signs, strict=True)), base, allowed):
                routes.setdefault(tuple(rung.point for rung in route.rungs), route)
    return list(routes.values())


def _paths(
    over: Mapping[str, Range], moving: dict[str, int], base: dict[str, float], allowed: Allowed
) -> Iterator[Route]:
    """The other parameters rest at their `base`. If the hypotheses forbid that, there are two
    paths: along the edge of what they allow, and at the one place that suits its far end."""
    lead = max(moving, key=lambda name: over[name][1] / over[name][0])
    count = min(PATH_POINTS, max(LEAST_RUNGS, 1 + int(math.log2(over[lead][1] / over[lead][0]))))
    rest = {name: base[name] for name in over if name not in moving}
    line = [
        rest | {name: share if sign > 0 else 1 - share for name, sign in moving.items()}
        for share in np.linspace(0, 1, count)
    ]

    def values(shares: Mapping[str, float]) -> dict[str, float]:
        return {name: value_at(over[name], shares[name]) for name in over}

    def permitted(shares: Mapping[str, float]) -> bool:
        return allowed(values(shares))

    adjustable = [*rest, *(name for name in moving if name != lead)]
    edge = [found for shares in line if (found := _nearest(shares, adjustable, permitted))]
    fixed = [shares | {name: edge[-1][name] for name in rest} for shares in line] if edge else []
    for manner, path in (("", filter(permitted, fixed)), (_AT_THE_EDGE, edge)):
        points = list({point[lead]: point for point in map(values, path)}.values())
        # Parameters that the hypotheses stop from moving together are followed alone.
        arrives = bool(points) and points[-1][lead] == values(line[-1])[lead]
        if len(points) >= LEAST_RUNGS and (arrives or len(moving) == 1):
            yield route_through(points, moving, lead, manner)


def route_through(
    points: list[dict[str, float]], moving: dict[str, int], lead: str, manner: str
) -> Route:
    """`lead` plays the part of the size."""
    name = " and ".join(f"{name} {'rising' if moving[name] > 0 else 'falling'}" for name in moving)
    sizes = axis_sizes([point[lead] for point in points], moving[lead])
    rungs = tuple(map(Rung, (tuple(point.items()) for point in points), sizes))
    return Route(name + manner, rungs, tuple(moving.items()), len(rungs) // 2)


def _nearest(
    shares: dict[str, float], names: list[str], permitted: Allowed
) -> dict[str, float] | None:
    """The permitted point that differs least from this one, in a single parameter."""
    if permitted(shares):
        return shares
    moves = [(name, share) for name in names for share in np.linspace(0, 1, 17)]
    for name, inside in sorted(moves, key=lambda move: abs(move[1] - shares[move[0]])):
        if permitted(shares | {name: inside}):
            outside = shares[name]
            for _ in range(20):
                middle = (inside + outside) / 2
                moved = permitted(shares | {name: middle})
                inside, outside = (middle, outside) if moved else (inside, middle)
            return shares | {name: inside}
    return None
