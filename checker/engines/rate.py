"""Rates: the constant that a bound implies must stay bounded as the size grows."""

import math
from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

import numpy as np

from checker.claims.claim import Claim
from checker.claims.plots import Panel, Series
from checker.claims.result import Outcome, Resolution
from checker.claims.run import CLAIM_ERROR_RATE, Run
from checker.engines.intervals import Floats, quantile_bounds
from checker.engines.jobs import Job, Plan
from checker.engines.ladder import CLIMBS, FRESH, Draws, Family, Ladder, families
from checker.engines.wording import count, inconclusive, never_met

DRIFT = 0.2
"""Growth slower than size^DRIFT may be a log factor or small-size drift."""
EXCLUDED = 0.25
"""Support rules out growth like size^EXCLUDED."""
DETECTED = 0.5
"""Growth like size^DETECTED ends in a refutation."""

_FIRST_DRAWS, _FIRST_FRESH_DRAWS = 8, 32
_PROMOTED = 3
_ATTEMPTS, _LOOKS = 6, 6
_ONE_SIGMA = 0.16
# A constant this small is rounding error, which may well grow with the size.
_NEGLIGIBLE = 1e-10


@dataclass
class _Climb:
    """Where one family stands."""

    family: Family
    ladder: Ladder
    draws: int = 2 * _FIRST_DRAWS
    tested: bool = False


class _Engine:
    def __init__(self, claim: Claim, run: Run, draws: Draws) -> None:
        self.claim, self.draws, self.most_draws = claim, draws, run.budget.most_draws
        self.base = Ladder.of(claim, run)

    def constants(self, family: Family, size: int, first: int = 0) -> Floats:
        """The constant that each draw needs. A two-sided claim has a second column."""
        rows = []
        for left, right in self.draws.at(family, size, first):
            if mutation := self.claim.mutation:
                hastened = right * (size / self.base.low) ** -mutation.amount
                right = -right if mutation.change == "flip" else hastened
            rows.append([_needed(left, right), _needed(right, left)][: 1 + self.claim.two_sided])
        return np.array(rows)

    def interval(self, family: Family, size: int, error: float, first: int = 0) -> Floats:
        """Rows: lower bound, estimate and upper bound of the tracked quantile."""
        constants = self.constants(family, size, first)
        estimate = np.quantile(constants, self.claim.quantile, axis=0, method="higher")
        if not self.draws.random:
            return np.array([estimate] * 3)
        low, high = quantile_bounds(constants, self.claim.quantile, error)
        return np.array([low, estimate, high])

    def slope(
        self, family: Family, small: int, large: int, first: int = 0
    ) -> tuple[Floats, Floats]:
        """The exponent of the constant's growth between two sizes, and its standard error."""
        with np.errstate(all="ignore"):
            start, end = (
                np.log(self.interval(family, s, _ONE_SIGMA, first)) for s in (small, large)
            )
            slope = np.where(np.isinf(end[1]), end[1], end[1] - start[1])
            error = np.hypot(start[2] - start[0], end[2] - end[0]) / 2
        settled = np.isinf(end).all(axis=0) & (end[0] == end[2])
        span = math.log(large / small)
        return slope / span, np.where(settled, 0, np.nan_to_num(error, nan=np.inf)) / span

    def growth(self, climb: _Climb) -> tuple[Floats, Floats]:
        return self.slope(climb.family, climb.ladder.low, climb.ladder.top)

    def passes(self, climb: _Climb) -> bool:
        slope, error = self.growth(climb)
        last, last_error = self.slope(climb.family, climb.ladder.middle, climb.ladder.top)
        with np.errstate(invalid="ignore"):
            flat = (slope < DRIFT) & (slope + 1.64 * error < EXCLUDED)
            # A constant that dips and then takes off is flat only on average.
            flat &= ~(last - 2 * last_error > EXCLUDED)
            levelled = (last < DRIFT) & (last + 1.64 * last_error < EXCLUDED)
        return bool((flat | levelled).all())

    def suspicion(self, climb: _Climb) -> tuple[float, int]:
        """The growth exponent that the likeliest column exceeds by two standard errors."""
        slope, error = self.growth(climb)
        last, last_error = self.slope(climb.family, climb.ladder.middle, climb.ladder.top)
        with np.errstate(invalid="ignore"):
            sure = np.fmax(slope - 2 * error, last - 3 * last_error)
        sure = np.nan_to_num(sure, nan=-np.inf, neginf=-np.inf)
        return float(sure.max()), int(sure.argmax())

    def confirm(self, family: Family, column: int, first: int) -> Generator[list[Job], Any, Any]:
        """Climb above the first ladder on fresh draws. Returns the ladder that shows divergence."""
        ladder, bottom = self.base, self.base.low
        error = CLAIM_ERROR_RATE / (2 * _ATTEMPTS * _LOOKS * CLIMBS)
        while ladder.can_climb:
            ladder = ladder.higher()
            logs = math.log(ladder.top) / math.log(bottom)
            # Until the last rung there is room for two log factors; on it, for one.
            allowance = logs**2 if ladder.can_climb else 1.1 * logs
            for look in range(_LOOKS):
                number = _FIRST_FRESH_DRAWS << look
                wanted = [(family, size, number) for size in ladder.sizes]
                yield from self.draws.fetch([(family, bottom, 4 * number), *wanted], first)
                start = self.interval(family, bottom, error, first)[:, column]
                end = self.interval(family, ladder.top, error, first)[:, column]
                before, last, last_error = (
                    self.slope(family, ladder.low, ladder.middle, first)[0][column],
                    *(x[column] for x in self.slope(family, ladder.middle, ladder.top, first)),
                )
                steady = max(DRIFT, 0.6 * min(before, 1.0))
                if math.isinf(end[0]) or (end[0] > allowance * start[2] and last >= steady):
                    return ladder
                promising = end[1] > allowance * start[1] * (1.5 if ladder.can_climb else 1)
                fading = last + 2 * last_error < steady
                if fading or number >= self.most_draws or not self.draws.random:
                    break
                if not promising and (ladder.can_climb or look > 1):
                    break
        return None

    def advance(self, climb: _Climb) -> bool:
        """Add draws against noise, or climb against drift. False when neither is left."""
        slope, error = self.growth(climb)
        with np.errstate(invalid="ignore"):
            drifting = (slope - error > 0.75 * DRIFT).any()
        spent = climb.draws >= self.most_draws or not self.draws.random
        if (drifting or spent) and climb.ladder.can_climb:
            climb.ladder = climb.ladder.higher()
            climb.draws = min(climb.draws, 8 * _FIRST_DRAWS)
        elif spent or (climb.tested and self.suspicion(climb)[0] > EXCLUDED and climb.draws >= 64):
            return False
        else:
            climb.draws *= 2
        return True

    def plot(self, shown: list[Family], sizes: list[int] | None = None, first: int = 0) -> Panel:
        series = []
        for number, family in enumerate(shown, start=1):
            for column, suffix in enumerate(["", ", reversed"][: 1 + self.claim.two_sided]):
                points = [
                    (size, *self.interval(family, size, 0.025, first)[[1, 0, 2], column])
                    for size in sizes or self.draws.sizes(family)
                ]
                rows = [
                    [float(f"{x:.6g}") for x in p] for p in points if 0 < min(p) <= max(p) < 1e300
                ]
                if rows:
                    series.append(Series(f"family {number}{suffix}", *np.transpose(rows).tolist()))
        title = "The constant that the bound needs, with 95% bands"
        return Panel(title, "size", "left / right", series, x_log=True, y_log=True)


def _needed(left: Floats, right: Floats) -> float:
    """The least C for which left ≤ C·right in every coordinate."""
    with np.errstate(all="ignore"):
        ratios = np.where(right > 0, left / right, np.inf)
    needed = float(np.where((left > 0) & (right < np.inf), ratios, 0).max())
    return needed if needed > _NEGLIGIBLE else 0.0


def plan(claim: Claim, run: Run) -> Plan:
    available = yield from families()
    if not available.found and not available.given:
        return never_met(available.unmet)
    engine = _Engine(claim, run, Draws(claim, available.random))
    base, fewest = engine.base, run.budget.families
    chosen, rest = available.found[:fewest], available.found[fewest:]
    # Small sizes are cheap, so many more families are screened than climb the whole ladder.
    yield from engine.draws.fetch((f, size, _FIRST_DRAWS) for f in rest for size in base.sizes[:2])
    early = {family: engine.slope(family, base.low, base.middle)[0].max() for family in rest}
    steepest = sorted((f for f in rest if early[f] > DRIFT), key=lambda family: -early[family])
    chosen += steepest[:_PROMOTED]
    passed: list[_Climb] = []
    stuck: list[_Climb] = []
    attempts = 0
    for batch in (chosen, [f for f in available.given if f.key not in {c.key for c in chosen}]):
        pending = [_Climb(family, base) for family in batch]
        allowed = _ATTEMPTS // 2 if batch is chosen and available.given else _ATTEMPTS
        while pending:
            yield from engine.draws.fetch(
                (climb.family, size, climb.draws)
                for climb in pending
                for size in climb.ladder.sizes
            )
            passed += [climb for climb in pending if engine.passes(climb)]
            pending = [climb for climb in pending if climb not in passed]
            suspect = max((c for c in pending if not c.tested), key=engine.suspicion, default=None)
            if suspect and attempts < allowed and engine.suspicion(suspect)[0] > DRIFT:
                suspect.tested, attempts = True, attempts + 1
                column, first = engine.suspicion(suspect)[1], attempts * FRESH
                if ladder := (yield from engine.confirm(suspect.family, column, first)):
                    return _refuted(engine, suspect.family, ladder, column, first)
                continue
            stuck += [climb for climb in pending if not engine.advance(climb)]
            pending = [climb for climb in pending if climb not in stuck]
    return _undecided(engine, stuck) if stuck else _supported(engine, passed)


def _refuted(engine: _Engine, family: Family, ladder: Ladder, column: int, first: int) -> Outcome:
    bottom = engine.base.low
    start, end = (engine.interval(family, s, 0.5, first)[1, column] for s in (bottom, ladder.top))
    slope = engine.slope(family, bottom, ladder.top, first)[0][column]
    draws = engine.draws.at(family, ladder.top, first)
    left, right = draws[
        np.argsort(engine.constants(family, ladder.top, first)[:, column])[len(draws) // 2]
    ]
    entry = max(
        range(len(left)), key=lambda j: _needed(*[left[[j]], right[[j]]][:: 1 - 2 * column])
    )
    growth = (
        f"no constant makes the bound hold at size {ladder.top:,}"
        if math.isinf(end)
        else f"the constant that the bound needs grows from {start:.3g} at size {bottom:,} to "
        f"{end:.3g} at size {ladder.top:,}" + (f", like size^{slope:.2f}" if start else "")
    )
    return Outcome(
        verdict="refuted",
        evidence="scaling",
        summary=(
            f"In a family that meets every hypothesis, {growth}. It should stay bounded. "
            "This is strong evidence, not a proof."
        ),
        counterexample=family.witness(
            left=f"{left[entry]:.5g}",
            right=f"{right[entry]:.5g}",
            note=f"A typical draw at size {ladder.top:,}, without the constant.",
        ),
        plots=(engine.plot([family], [bottom, *ladder.sizes], first),),
        **engine.draws.totals,
    )


def _undecided(engine: _Engine, stuck: list[_Climb]) -> Outcome:
    worst = max(stuck, key=engine.suspicion)
    return inconclusive(
        f"Up to size {worst.ladder.top:,} the constant that the bound needs grows like "
        f"size^{engine.growth(worst)[0].max():.2f}. That is neither surely bounded nor surely "
        "more than a log factor or small-size drift.",
        extreme=worst.family.witness(),
        plots=(engine.plot([climb.family for climb in stuck]),),
        **engine.draws.totals,
    )


def _supported(engine: _Engine, passed: list[_Climb]) -> Outcome:
    def late_growth(climb: _Climb) -> float:
        """The slower of the growth over the ladder and over its last step: what a test needs."""
        last = engine.slope(climb.family, climb.ladder.middle, climb.ladder.top)[0]
        return float(np.minimum(engine.growth(climb)[0], last)[0])

    steepest = max(passed, key=late_growth)
    if not math.isfinite(late_growth(steepest)):
        return inconclusive(
            "The left side is zero or negative at the largest size in every family, so no error "
            "in the rate could show. State the claim with a left side that stays positive.",
            **engine.draws.totals,
        )
    constant = max(engine.interval(c.family, c.ladder.top, 0.5)[1].max() for c in passed)
    resolution = Resolution(round(DETECTED - min(late_growth(steepest), 0.0), 2), "exponent")
    totals = engine.draws.totals
    return Outcome(
        verdict="supported",
        evidence="scaling",
        summary=(
            f"In {count(totals['instances'], 'family', 'families')}, {len(passed)} of them followed "
            f"to size {min(climb.ladder.top for climb in passed):,} or more, the constant that the "
            f"bound needs levels off or falls, ending at most {constant:.3g}. A rate wrong by "
            f"{resolution} would have shown; a missing log factor would not. This is not a proof."
        ),
        resolution=resolution,
        extreme=steepest.family.witness(note="The family whose constant grows fastest."),
        plots=(engine.plot([climb.family for climb in passed]),),
        **totals,
    )
