"""The rule for a rate: does the constant that a bound needs stay bounded?"""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from checker.engines.scaling.curves import VISIBLE, Curve, Floats, Measured

Status = Literal["holds", "fails", "noisy", "off", "slow"]
"""`noisy` needs more draws, `off` more draws or larger sizes, and `slow` larger sizes alone."""

# Standard errors by which support must exclude an error. One look in 4,000 would let it through.
SUPPORT = 3.5
# Standard errors by which a refutation must hold: 1e-6, shared among a claim's suspects and looks.
SURE = 5.4
# Standard errors by which growth must outlast any power of the logarithm. Few true statements
# grow at all, so this second hurdle can be lower.
_LASTING = 3.0
# Once no more draws can be had there is one last look, at which growth that is nearer to a power
# than to a logarithm needs only this many. Only a short ladder of very noisy draws comes to that.
_LASTING_AT_LAST = 2.0
# The exponent that is told from none when sizes are free or nothing is random.
SHARP = 0.02
# Growth up to this power of log(size) may be a slow approach to a constant, as that of the largest
# of n normals over √(2 log n) is. The root of a logarithm is twice as steep, and does not pass.
_CREEP = 0.25
# Under 1, and once its slope has halved, a constant may grow like this power of log(size).
_BELOW_A_ROOT = 0.45
# A logarithm looks like size^0.1 where log(size) is this large, and like less from there on.
_LOG_LIKE_A_TENTH = 10.0
# No smaller exponent refutes.
_LEAST_EXPONENT = 0.01
# Over a short ladder, one term of a true bound giving way to another looks like a small power. So
# growth must double the constant, and be this steep, unless it is seen to be a pure power: one
# whose lasting part is surely half of it and may be this share.
_STEEP, _PURE = 0.17, 0.85
# Three points fit any bend, so the step before them must not be this many times as steep.
_EVEN = 1.5
# Growth that is less steep must have multiplied the constant by this, which takes a long ladder.
_FAR = 8.0
# Growth that has kept its pace for this many steps has not just set in, whatever its jitter.
_LONG = 6
# Constants in theorems seldom exceed this. One that has passed it is not on its way up to 1.
_LARGE_CONSTANT = 30.0
# Below that, growth like size^e refutes once the constant, halfway, is this multiple of e²: about 1
# for an error that a weak signal holds up, and about 4 for its square.
_STEEPNESS = 5.0
# Growth that is still gathering pace may be a step to a higher plateau, until it has come this far.
_LARGE_STEP = 4.0
# Growth that falls by this factor from one step to the next is over.
_DYING = 4.0
# A stated resolution must refute with errors this much wider, and a constant lower by this share.
_SPARE_ERRORS, _ROOM = 1.6, 0.1
# No resolution is sought beyond this exponent.
_STEEPEST = 20.0


UNKNOWN = Measured(0.0, math.inf)


@dataclass(frozen=True)
class Growth:
    status: Status
    exponent: Measured
    """Of the constant, over the longest top stretch on which it is a power of the size."""
    lasting: Measured = UNKNOWN
    """What is left of the exponent when any power of log(size) may explain the rest."""
    doubt: str = ""
    """Why growth that is plain to see does not refute."""


def judge(
    curve: Curve,
    tolerance: float,
    ceiling: float = 0.0,
    *,
    sharp: bool = False,
    ranged: bool = False,
    last_look: bool = False,
) -> Growth:
    """`curve` holds the logarithm of the constant, and support must exclude size^`tolerance`.

    `ceiling` is a constant that the bound is known to need elsewhere. A `sharp` curve is so long or
    so precise that a small exponent can refute. A `ranged` one may start anywhere, however low.
    """
    top = curve.last
    if math.isinf(top.value):
        endless = max(np.flatnonzero(curve.values < math.inf), default=-1) + 1
        unbounded: Status = "fails" if np.isfinite(curve.errors[endless:]).any() else "off"
        return Growth("holds" if top.value < 0 else unbounded, Measured(top.value, 0.0))
    gaps = np.flatnonzero(np.isinf(curve.values))
    curve = curve[gaps[-1] + 1 :] if len(gaps) else curve
    if len(curve) < 2:
        return Growth("off", UNKNOWN, doubt="it is finite at one size only")
    if _has_reached_a_plateau(curve.steps(), tolerance):
        return Growth("holds", curve.steps()[-1])
    curve = curve.with_scatter()
    straight = curve.top_fit()
    exponent, log = straight.slope, straight.log
    lasting = curve.top_fit(with_log=True).slope if len(curve) > 2 else UNKNOWN
    # However coarse the aim has had to become, it excuses no power that a sharp curve shows.
    even = curve.steps()[-3:][0].low(VISIBLE) < _EVEN * exponent.value
    if sharp and even and exponent.low(2) > _LEAST_EXPONENT and lasting.value > exponent.value / 2:
        tolerance = SHARP
    excluded = tolerance * min(1, _LOG_LIKE_A_TENTH / log)
    creep = min(_CREEP / log, excluded / 2)
    # Slow growth passes if it is dying out, or while the bound holds with no constant at all.
    dying = lasting.high(VISIBLE) < -exponent.value
    # One stray rung shortens the stretch and tilts it too, so a short stretch must be clearer.
    caution = SUPPORT + (straight.rungs < min(len(curve), 4))
    if exponent.high(caution) < excluded and (exponent.value < creep or dying or top.high(2) < 0):
        return Growth("holds", exponent, lasting)
    if exponent.low(VISIBLE) < creep / 2:
        return Growth("noisy", exponent, lasting)
    pure = sharp and even and lasting.high(_LASTING) > _PURE * exponent.value
    pure |= (
        abs(lasting.value - exponent.value) + _LASTING * lasting.error
        < (1 - _PURE) * exponent.value
    )
    doubt = _slowing(curve, exponent, lasting, straight.rungs)
    if doubt := doubt or _too_little(curve, exponent, ceiling, pure, ranged):
        precise = exponent.low(SURE) > creep
        return Growth("slow" if precise else "off", exponent, lasting, doubt)
    needs_purity = _too_little(curve, exponent, 0, False, ranged)
    least = exponent.value / 2 if needs_purity else 0
    hurdle = _LASTING_AT_LAST if last_look and lasting.value > exponent.value / 2 else _LASTING
    sure = exponent.low(SURE) > 0 and lasting.low(hurdle) > max(least, _LEAST_EXPONENT)
    doubt = "" if sure else "the draws cannot tell it from a power of the logarithm"
    return Growth("fails" if sure else "off", exponent, lasting, doubt)


def least_refuted(
    curve: Curve, errors: Floats, least: float, tolerance: float, *, sharp: bool
) -> float:
    """The smallest power, from `least` on, that fails when it is added to a curve that passed.

    `errors` are those that a suspect could reach. Its draws would be others, so the curve is taken
    to fall as much as its own errors allow, and the rule must refute with errors to spare.
    """
    finite = np.isfinite(curve.values + curve.errors)
    curve, errors = (
        Curve(curve.sizes[finite], curve.values[finite], curve.errors[finite]),
        errors[finite],
    )
    if len(curve) < 3:
        return math.inf
    fit = curve.with_scatter().top_fit()
    x, weights = np.log(curve.sizes / curve.sizes[-1]), curve.errors[-fit.rungs :] ** -2
    level = np.average((curve.values - fit.slope.value * x)[-fit.rungs :], weights=weights)
    residuals = curve.values - level - fit.slope.value * x
    shape = np.sign(residuals) * np.maximum(abs(residuals) - 2 * curve.errors, 0)
    shape[0] = min(shape[0], residuals[0])  # A low start is what most looks like slowing.
    slope = min(fit.slope.low(VISIBLE) + least / 4, fit.slope.value)
    values = level - _ROOM + slope * x + shape
    by = round(least + max(-slope, 0), 2)
    while by < _STEEPEST:
        tilted = Curve(curve.sizes, values + by * np.log(curve.sizes), _SPARE_ERRORS * errors)
        if judge(tilted, tolerance, sharp=sharp, last_look=True).status == "fails":
            return by
        by = round(by + max(0.01, by / 16), 2)
    return math.inf


def _has_reached_a_plateau(steps: list[Measured], tolerance: float) -> bool:
    """Whether a steep climb, as a weak signal's is, has died away in its last two steps."""
    if len(steps) < 4:
        return False
    climb, bend, last = min(step.low(VISIBLE) for step in steps[-4:-2]), *steps[-2:]
    dying = _DYING * last.high(SUPPORT) < bend.low(VISIBLE) < climb / 2
    return dying and climb > 2 * _STEEP and abs(last.value) + SUPPORT * last.error < tolerance / 4


def _slowing(curve: Curve, exponent: Measured, lasting: Measured, run: int) -> str:
    """Why the growth may not go on. It has been straight for the last `run` rungs."""
    steps, bends = curve.steps(), curve.bends()
    if lasting.high(_LASTING) < max(exponent.value / 2, _LEAST_EXPONENT):
        return "it slows down as a logarithm or a passing phase would"
    if steps[-1].high(_LASTING) < exponent.value / 2 or _braking(bends[-3:]):
        return "it has begun to level off"
    rising = len(steps) > 1 and all(step.low(_LASTING) > 0 for step in steps[-2:])
    grown = curve.last.value - (curve.values + curve.errors).min() > math.log(_LARGE_STEP)
    if not grown and lasting.high(2) < _PURE * exponent.value:
        return "it slows down as it would while one term of a true bound gives way to another"
    steady = lasting.low(_LASTING) < 2 * exponent.value
    steady |= len(steps) >= _LONG and min(s.low(1) for s in steps[-_LONG:]) > exponent.value / 2
    return (
        "" if (run > 3 and steady) or (rising and (steady or grown)) else "it has only just set in"
    )


def _too_little(curve: Curve, exponent: Measured, ceiling: float, pure: bool, ranged: bool) -> str:
    """Why a true statement could have grown this much."""
    lowest, last = (curve.values + curve.errors).min(), curve.last.high(1)
    if curve.values[-1] <= math.log(ceiling or 1e-300):
        return f"the bound needs a constant of {ceiling:.3g} elsewhere, which it has not reached"
    if _is_far_below_one(math.inf if ranged else lowest, last, exponent.value, pure):
        return "it is climbing from far below 1"
    enough = 2 if exponent.high(1) >= _STEEP else _FAR
    if not pure and last - lowest < math.log(enough):
        return "it grows no faster than a true bound's can while one term gives way to another"
    return ""


def _braking(bends: list[Measured]) -> bool:
    """Whether growth slows ever faster, as it does long before a plateau. No logarithm does."""
    return len(bends) > 1 and all(
        later.high(VISIBLE) < min(earlier.low(VISIBLE), 0) for earlier, later in pairwise(bends)
    )


def levels_off_below_one(curve: Curve, tolerance: float) -> bool:
    """Whether a constant under 1 is plainly nearing a plateau, as it may at the end of a range."""
    if not np.isfinite(curve.values).all() or curve.values[-1] > 0:
        return False
    steps = curve.steps()
    halved = steps[-1].high(VISIBLE) < max(step.low(VISIBLE) for step in steps) / 2
    top = curve[-3:].fit()
    level = top.slope.high(SUPPORT) < tolerance * min(1, _LOG_LIKE_A_TENTH / top.log)
    slower_than_a_root = steps[-1].high(2) * curve[-2:].fit().log < _BELOW_A_ROOT
    return level or (halved and (slower_than_a_root or _braking(curve.bends()[-3:])))


def _is_far_below_one(lowest: float, last: float, exponent: float, pure: bool) -> bool:
    """Whether a constant with these logarithms is too small for its growth to refute.

    While a trivial bound is the better one, the constant of a true rate climbs steeply towards 1.
    So the steeper the growth, the further it must have come.
    """
    early = (lowest + last) / 2 < math.log(_STEEPNESS * exponent**2)
    return (early and last < math.log(_LARGE_CONSTANT)) or (last < 0 and not pure)
