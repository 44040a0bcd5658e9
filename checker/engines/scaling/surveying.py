"""The jobs that find the families of a limit or a rate, and learn how it draws."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, tee
from typing import Any

from checker.claims.claim import Claim, Function, Inputs, call, parameters
from checker.claims.errors import ClaimError
from checker.claims.run import Run
from checker.engines import settings
from checker.engines.instances import require_arguments
from checker.engines.jobs import Failure, attempt
from checker.engines.scaling.drawing import draw, is_batched, is_random, name_of, named, source_of
from checker.engines.scaling.reading import Mode
from checker.engines.scaling.routes import Route, ladders, paths
from checker.engines.settings import Setting
from checker.engines.sides import unseeded, was_drawn_from
from checker.engines.work import CALLS_PER_UNIT, calls_made, power_of_two

# This many settings are drawn for each family wanted, in case hypotheses reject most.
_POOL_PER_FAMILY = 4
# The families that are always followed are the most varied among this many.
_CANDIDATES, _MOST_FOLLOWED = 48, 12
# A function that makes its draws all at once is probed with this many.
_PROBE_DRAWS = 64
# A block makes about this many calls of its own, however many draws it holds, and this many more
# to read them against a law.
_OWN_CALLS, _CALLS_OF_A_LAW = 160, 140


@dataclass(frozen=True)
class Candidate:
    setting: Setting
    routes: tuple[Route, ...]


@dataclass(frozen=True)
class Survey:
    """The families that meet a claim's hypotheses, the most varied first, and how it draws."""

    found: list[Candidate]
    given: list[Candidate]
    unmet: Counter[str]
    random: bool = False
    batched: bool = False
    """Whether the function takes `draws`."""
    overhead: float = 1.0
    """The work of a draw that does not grow with the size."""
    mode: Mode = "typical"


def survey(claims: Sequence[Claim], run: Run, wanted: int) -> list[Any]:
    drawn = settings.spread(claims[0].given, run.stream("families", name_of(claims[0])))
    pools = tee(
        settings.ordinary(islice(drawn, _POOL_PER_FAMILY * wanted * run.search)), len(claims)
    )
    met = _Hypotheses()
    surveys: dict[str, Any] = {}
    for claim, pool in zip(claims, pools, strict=True):
        if claim.id not in surveys:
            surveys[claim.id] = attempt(_survey, claim, run, pool, wanted, met)
    return [surveys[claim.id] for claim in claims]


def steer(
    claims: Sequence[Claim], run: Run, leaders: tuple[Setting, ...], wanted: int
) -> list[Any]:
    """More families, near those that look worst."""

    def nearby(claim: Claim) -> list[Candidate]:
        drawn = settings.near(claim.given, leaders, run.stream("steer", name_of(claim)))
        pool = (
            s for s in islice(drawn, _POOL_PER_FAMILY * wanted) if not settings.is_extreme(s.inputs)
        )
        return _families(claim, pool, wanted, _Hypotheses(), Counter())

    return [attempt(nearby, claim) for claim in claims]


class _Hypotheses:
    """Claims on one experiment share most hypotheses, so each is put to a family once."""

    def __init__(self) -> None:
        self._answers: dict[tuple[Function, str], bool] = {}
        self._routes: dict[Hashable, tuple[tuple[Route, ...], str]] = {}

    def routes(self, claim: Claim, setting: Setting) -> tuple[tuple[Route, ...], str]:
        """The routes that a family may take or, if there is none, a hypothesis that it breaks."""
        inputs, growing = setting.inputs, {*(claim.over or ["size"]), "**"}
        on_points = {t: test for t, test in claim.assuming.items() if growing & {*parameters(test)}}
        for text, test in claim.assuming.items():
            if text not in on_points and (test, setting.key) not in self._answers:
                self._answers[test, setting.key] = bool(named(inputs, call, test, inputs))
            if text not in on_points and not self._answers[test, setting.key]:
                return (), text
        read = {name for test in on_points.values() for name in parameters(test)}
        family = setting.key if read & {*inputs, "**"} else ""
        key = *claim.over.items(), *on_points.values(), family
        if key not in self._routes:
            self._routes[key] = _routes(claim, inputs, on_points)
        return self._routes[key]


def _routes(
    claim: Claim, inputs: Inputs, tests: Mapping[str, Function]
) -> tuple[tuple[Route, ...], str]:
    reasons = ["the ranges of `over` leave no path"]

    def allowed(point: Mapping[str, float]) -> bool:
        whole = {**inputs, **point}
        broken = (text for text, test in tests.items() if not named(whole, call, test, whole))
        reasons.extend(found := list(islice(broken, 1)))
        return not found

    routes = paths(claim.over, allowed) if claim.over else ladders(claim, is_random(claim), allowed)
    return tuple(routes), reasons[-1]


def _families(
    claim: Claim, pool: Iterable[Setting], wanted: int, met: _Hypotheses, unmet: Counter[str]
) -> list[Candidate]:
    def family(setting: Setting) -> Candidate | None:
        routes, broken = met.routes(claim, setting)
        unmet.update([] if routes else [broken])
        return Candidate(setting, routes) if routes else None

    return list(islice(filter(None, map(family, pool)), wanted))


def _survey(
    claim: Claim, run: Run, pool: Iterable[Setting], wanted: int, met: _Hypotheses
) -> Survey:
    unmet: Counter[str] = Counter()
    source = source_of(claim)
    if missing := [n for n in claim.over or ["size"] if not {n, "**"} & set(parameters(source))]:
        raise ClaimError(
            f"The function does not take `{missing[0]}`, so nothing grows and no error could show. "
            f"Write `{missing[0]}` for the quantity that varies, and leave it out of given."
        )
    found = _families(claim, pool, wanted, met, unmet)
    examples = settings.listed(claim.examples if run.examples else ())
    given = _families(claim, examples, len(examples), met, unmet)
    if not found and not given:
        return Survey([], [], unmet)
    leading = settings.most_varied([f.setting for f in found[:_CANDIDATES]], _MOST_FOLLOWED)
    order = {setting: place for place, setting in enumerate(leading)}
    found.sort(key=lambda family: order.get(family.setting, len(order)))
    first = [*found, *given][0]
    require_arguments(source, first.setting.inputs, "rng", "draws", *(claim.over or ["size"]))
    if is_random(claim) and found and not claim.experiment:
        _require_use_of_rng(claim, run, found)
    batched = is_batched(claim, first.setting.inputs)
    overhead, mode = _probe(claim, run, first, _PROBE_DRAWS if batched else 1)
    return Survey(found, given, unmet, is_random(claim), batched, overhead, mode)


def _probe(claim: Claim, run: Run, family: Candidate, draws: int) -> tuple[float, Mode]:
    """Repeat a draw: to see that the seed decides the draw, and to count what a call costs."""
    rungs = family.routes[0].rungs
    rung = next((rung for rung in rungs if not rung.optional), rungs[0])
    blocks = []

    def once() -> None:
        blocks.extend(draw([claim], run, family.setting.key, rung.point, False, 0, draws))

    # The first call may import what the second then caches.
    once()
    once()
    calls = calls_made(once)
    if isinstance(blocks[0], Failure):
        return 1.0, "typical"  # The first real draw will report it.
    if isinstance(blocks[-1], Failure) or blocks[0].rows.tobytes() != blocks[-1].rows.tobytes():
        raise unseeded()
    own = _OWN_CALLS + _CALLS_OF_A_LAW * (blocks[0].mode == "law")
    work = power_of_two((calls - own) / CALLS_PER_UNIT)
    return work / draws, blocks[0].mode


def _require_use_of_rng(claim: Claim, run: Run, found: list[Candidate]) -> None:
    for family in found:
        rung = next((rung for rung in family.routes[0].rungs if not rung.optional), None)
        rng = run.stream("probe")
        inputs = family.setting.inputs | dict(rung.point if rung else ())
        if rung:
            named(inputs, call, claim.sides, {"draws": 2, **inputs, "rng": rng})
        if not rung or was_drawn_from(rng, run.stream("probe")):
            return
    raise ClaimError(
        "The function takes `rng` but never draws from it, so its draws ignore the seed. "
        "Draw from `rng`, or drop the argument if nothing is random."
    )
