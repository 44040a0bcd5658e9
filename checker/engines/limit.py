"""Limits: an equivalence test supports them, and a discrepancy that stays refutes them."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

from checker.claims.claim import Claim
from checker.claims.errors import ClaimError
from checker.claims.plots import Panel, Series
from checker.claims.result import Outcome, Resolution
from checker.claims.run import CLAIM_ERROR_RATE, Run
from checker.engines.intervals import Floats
from checker.engines.jobs import Job, Plan
from checker.engines.ladder import FRESH, Draws, Family, Ladder, families
from checker.engines.wording import count, inconclusive, never_met, percent

MARGIN = 0.75
"""Support needs the discrepancy within this share of the resolution, so that an error as
large as the resolution cannot pass."""

_FIRST_DRAWS = 16
_EQUIVALENCE_ERROR = 1e-3
_ATTEMPTS, _LOOKS = 4, 8
# A discrepancy is taken to vanish if it falls like size^(-1/4) over the ladder, or like
# size^(-0.12) over its last step.
_DECAY, _LAST_DECAY = 0.25, 0.12
_SMALLEST_SCALE = 0.1


@dataclass(frozen=True)
class _Rung:
    """Relative discrepancies at one size. Columns: each coordinate d, then −d, then |d|."""

    mean: Floats
    error: Floats
    spread: float
    draws: int
    sides: Floats

    @property
    def signed(self) -> slice:
        return slice(2 * len(self.mean) // 3)

    def width(self, error_rate: float) -> Floats:
        return -float(scipy.special.stdtrit(max(self.draws - 1, 1), error_rate)) * self.error

    def point(self, size: int, column: int) -> Floats:
        """The size, then the mean and its 95% interval in percent."""
        mean, width = 100 * self.mean[column], 100 * self.width(0.025)[column]
        return np.round([size, mean, mean - width, mean + width], 4)


def _rung(claim: Claim, draws: list[Floats]) -> _Rung:
    if len({draw.shape for draw in draws}) > 1:
        raise ClaimError("The sides of a limit must have one shape in every draw.")
    left, right, *given = np.moveaxis(np.array(draws), 1, 0)
    if not np.isfinite(draws).all():
        raise ClaimError("A side of a limit is infinite. Add the hypothesis that rules this out.")
    scale = abs(given[0] if given else right).mean(axis=0)
    if not given:
        scale = np.maximum(scale, _SMALLEST_SCALE * scale.max())
    if not scale.all():
        raise ClaimError(
            "The right side is zero, so a relative discrepancy has no meaning. "
            "Return a third item, the scale against which left − right is to vanish."
        )
    if mutation := claim.mutation:
        right = -right if mutation.change == "flip" else right + mutation.amount * scale
    gaps = (left - right) / scale
    # The limit is in probability, so one wild draw must not move the mean without bound.
    clip = np.maximum(1, 4 * np.median(abs(gaps), axis=0))
    gaps = np.clip(gaps, -clip, clip)
    columns = np.hstack([gaps, -gaps, abs(gaps)])
    deviation = columns.std(axis=0, ddof=1) if len(gaps) > 1 else np.zeros(columns.shape[1])
    return _Rung(
        mean=columns.mean(axis=0),
        error=deviation / np.sqrt(len(gaps)),
        spread=float(deviation.max()),
        draws=len(gaps),
        sides=np.array([left.mean(axis=0), right.mean(axis=0)]),
    )


@dataclass
class _Climb:
    """Where one family stands."""

    family: Family
    ladder: Ladder
    draws: int = _FIRST_DRAWS
    tested: int = -1
    """The last height at which it was put to a test on fresh draws."""


class _Engine:
    def __init__(self, claim: Claim, run: Run, draws: Draws) -> None:
        fine = claim.cost in ("constant", "linear") if claim.fine is None else claim.fine
        self.claim, self.draws, self.most_draws = claim, draws, run.budget.most_draws
        self.resolution = run.budget.fine_resolution if fine else run.budget.coarse_resolution
        self.margin = MARGIN * self.resolution

    def rungs(self, family: Family, ladder: Ladder, first: int = 0) -> list[_Rung]:
        rungs = [_rung(self.claim, self.draws.at(family, size, first)) for size in ladder.sizes]
        if len({len(rung.mean) for rung in rungs}) > 1:
            raise ClaimError(
                "The sides of a limit must have one shape at every size. Return a fixed list of "
                "quantities, such as a norm or a few coordinates."
            )
        return rungs

    def bound(self, climb: _Climb) -> float:
        top = _rung(self.claim, self.draws.at(climb.family, climb.ladder.top))
        return float((top.mean + top.width(_EQUIVALENCE_ERROR))[top.signed].max())

    def passes(self, climb: _Climb) -> bool:
        low, _, top = self.rungs(climb.family, climb.ladder)
        shrinks = top.spread <= max(0.75 * low.spread, self.margin / 2)
        patient = climb.ladder.can_climb and self.moving(climb)
        return shrinks and self.bound(climb) <= self.margin and not patient

    def moving(self, climb: _Climb) -> bool:
        """Whether a bias is still on its way, and so may be cancelling an error by chance."""
        _, middle, top = self.rungs(climb.family, climb.ladder)
        change = top.mean - middle.mean - 3 * np.hypot(top.error, middle.error)
        return bool(change[top.signed].max() > self.margin / 2)

    def sure_bias(self, climb: _Climb) -> float:
        top = self.rungs(climb.family, climb.ladder)[2]
        return float((top.mean - top.width(_EQUIVALENCE_ERROR))[top.signed].max())

    def suspicion(self, climb: _Climb) -> tuple[float, int]:
        """How surely, in standard errors, the likeliest column neither is small nor shrinks."""
        low, middle, top = rungs = self.rungs(climb.family, climb.ladder)
        stays, error = _persistence(rungs, climb.ladder)
        score = np.minimum(stays, top.mean - self.margin / 2) / (error + 1e-6 * self.margin)
        score[top.mean < _last_step(climb.ladder) * middle.mean - 2 * middle.error] = -np.inf
        if top.spread <= 0.75 * low.spread:
            score[top.signed.stop :] = -np.inf
        return float(score.max()), int(score.argmax())

    def confirm(self, climb: _Climb, column: int, first: int) -> Generator[list[Job], Any, bool]:
        """Test one column on draws that had no part in choosing it, above the first ladder."""
        ladder, family = climb.ladder, climb.family
        error_rate = CLAIM_ERROR_RATE / (_ATTEMPTS * _LOOKS)
        for look in range(_LOOKS):
            number = _FIRST_DRAWS << look
            if number > self.most_draws:
                break
            wanted = zip(ladder.sizes, (4 * number, number, number), strict=True)
            yield from self.draws.fetch([(family, *request) for request in wanted], first)
            _, middle, top = rungs = self.rungs(family, ladder, first)
            stays, error = (part[column] for part in _persistence(rungs, ladder))
            needed = -scipy.special.stdtrit(number - 1, error_rate)
            size = top.mean[column] - self.margin / 3
            level = top.mean[column] - _last_step(ladder) * middle.mean[column]
            if stays > needed * error and size > needed * top.error[column] and level >= 0:
                return True
            if min(stays, size) <= -error or level < -3 * middle.error[column] or not error:
                break
        return False

    def advance(self, climb: _Climb) -> bool:
        """Add draws against noise, or climb against bias. False when neither is left."""
        top = self.rungs(climb.family, climb.ladder)[2]
        biased = (top.mean - 2 * top.error)[top.signed].max() > 0.6 * self.margin
        hopeless = (top.mean - 4 * top.error)[top.signed].max() > self.margin
        spent = climb.draws >= self.most_draws or not self.draws.random
        if (biased or spent or self.moving(climb)) and climb.ladder.can_climb:
            climb.ladder, climb.draws = climb.ladder.higher(), max(_FIRST_DRAWS, climb.draws // 4)
        elif spent or (hopeless and (climb.tested == climb.ladder.climbed or climb.draws >= 128)):
            return False
        else:
            climb.draws *= 2
        return True

    def fetch(self, climbs: list[_Climb]) -> Generator[list[Job], Any, None]:
        yield from self.draws.fetch(
            (climb.family, size, max(_FIRST_DRAWS, climb.draws // fewer))
            for climb in climbs
            for size, fewer in zip(climb.ladder.sizes, (1, 4, 1), strict=True)
        )

    def plot(self, shown: list[Family]) -> Panel:
        series = []
        for number, family in enumerate(shown, start=1):
            points = []
            for size in self.draws.sizes(family):
                rung = _rung(self.claim, self.draws.at(family, size))
                points.append(rung.point(size, int(abs(rung.mean[: len(rung.mean) // 3]).argmax())))
            series.append(Series(f"family {number}", *np.transpose(points).tolist()))
        return self.panel("The largest discrepancy, with 95% bands", series)

    def panel(self, title: str, series: list[Series]) -> Panel:
        band = (-100 * self.margin, 100 * self.margin)
        return Panel(title, "size", "discrepancy, % of scale", series, x_log=True, band=band)


def _persistence(rungs: list[_Rung], ladder: Ladder) -> tuple[Floats, Floats]:
    """How much of the discrepancy at the top a decay from the bottom fails to explain."""
    low, _, top = rungs
    share = (ladder.low / ladder.top) ** _DECAY
    return top.mean - share * low.mean, np.hypot(top.error, share * low.error)


def _last_step(ladder: Ladder) -> float:
    return float((ladder.middle / ladder.top) ** _LAST_DECAY)


def plan(claim: Claim, run: Run) -> Plan:
    available = yield from families()
    chosen = available.found[: run.budget.families]
    if not chosen and not available.given:
        return never_met(available.unmet)
    engine = _Engine(claim, run, Draws(claim, available.random))
    passed: list[_Climb] = []
    stuck: list[_Climb] = []
    attempts = 0
    for batch in (chosen, [f for f in available.given if f.key not in {c.key for c in chosen}]):
        pending = [_Climb(family, Ladder.of(claim, run)) for family in batch]
        # A given family keeps attempts of its own, whatever the search used up.
        allowed = _ATTEMPTS // 2 if batch is chosen and available.given else _ATTEMPTS
        while pending:
            yield from engine.fetch(pending)
            passed += [climb for climb in pending if engine.passes(climb)]
            pending = [climb for climb in pending if climb not in passed]
            untested = [climb for climb in pending if climb.tested < climb.ladder.climbed]
            suspect = max(untested, key=engine.suspicion, default=None)
            if suspect and attempts < allowed and engine.suspicion(suspect)[0] > 3:
                column = engine.suspicion(suspect)[1]
                suspect.ladder = (
                    suspect.ladder if suspect.ladder.climbed else suspect.ladder.higher()
                )
                suspect.tested, attempts = suspect.ladder.climbed, attempts + 1
                if (yield from engine.confirm(suspect, column, attempts * FRESH)):
                    return _refuted(engine, suspect, column, attempts * FRESH)
                continue
            stuck += [climb for climb in pending if not engine.advance(climb)]
            pending = [climb for climb in pending if climb not in stuck]
    return _undecided(engine, stuck) if stuck else _supported(engine, passed)


def _refuted(engine: _Engine, climb: _Climb, column: int, first: int) -> Outcome:
    ladder = climb.ladder
    rungs = engine.rungs(climb.family, ladder, first)
    low, _, top = rungs
    coordinate = column % (len(top.mean) // 3)
    left, right = top.sides[:, coordinate]
    points = [rung.point(size, column) for rung, size in zip(rungs, ladder.sizes, strict=True)]
    bands = np.transpose(points).tolist()
    return Outcome(
        verdict="refuted",
        evidence="scaling",
        summary=(
            f"In a family that meets every hypothesis the sides differ by "
            f"{percent(low.mean[column])} at size {ladder.low:,} and still by "
            f"{percent(top.mean[column])} at size {ladder.top:,}, on fresh draws; the difference "
            "should vanish. This is strong evidence, not a proof."
        ),
        counterexample=climb.family.witness(
            left=f"{left:.5g}",
            right=f"{right:.5g}",
            note=f"Means at size {ladder.top:,}, entry {coordinate}.",
        ),
        plots=(engine.panel("The discrepancy, with its 95% band", [Series("family", *bands)]),),
        **engine.draws.totals,
    )


def _undecided(engine: _Engine, stuck: list[_Climb]) -> Outcome:
    worst = max(stuck, key=engine.bound)
    return inconclusive(
        f"At size {worst.ladder.top:,} the discrepancy may be as large as "
        f"{percent(engine.bound(worst))}. That neither settles within the "
        f"{percent(engine.margin)} that support needs, nor surely stays.",
        extreme=worst.family.witness(),
        plots=(engine.plot([climb.family for climb in stuck]),),
        **engine.draws.totals,
    )


def _supported(engine: _Engine, passed: list[_Climb]) -> Outcome:
    worst = max(passed, key=engine.bound)
    # An error can hide behind a bias of the other sign, in the family with the least of it.
    resolution = max(engine.resolution, engine.margin + 1.25 * min(map(engine.sure_bias, passed)))
    return Outcome(
        verdict="supported",
        evidence="scaling",
        summary=(
            f"In {count(len(passed), 'family', 'families')} the sides come within "
            f"{percent(engine.bound(worst))} of each other by size "
            f"{max(climb.ladder.top for climb in passed):,}, and their spread shrinks. An error of "
            f"{percent(resolution)} would have shown. This is not a proof, and says nothing "
            "of how fast the probability of a deviation falls."
        ),
        resolution=Resolution(resolution),
        extreme=worst.family.witness(note="The family with the widest interval."),
        plots=(engine.plot([climb.family for climb in passed]),),
        **engine.draws.totals,
    )
