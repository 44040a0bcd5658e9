"""The rule for a bound with an unknown constant: does the least one needed stay bounded?"""

import math
from dataclasses import replace

import numpy as np

from checker.engines.scaling import rate_rule
from checker.engines.scaling.curves import VISIBLE, Curve, Measured
from checker.engines.scaling.rate_rule import Growth
from checker.engines.tails.constant import Need

# A grid misses the worst setting of a stage by about this much of its constant.
GRID_ERROR = 0.03
# The constant of a true bound nears its limit like 1 − this / log(2/probability), or faster. The
# figure is that of a centred χ² with one degree of freedom, which is as skewed as usual laws get.
_OFFSET = 2.1
# Growth with rarity refutes once it surely exceeds that by this exponent, and this much outlasts
# any offset. The mildest usual mistake, a root of log(1/probability) left out, gives 0.5.
_OF_ANOTHER_SHAPE = 0.15
# Stages whose log(1/probability) differ by less than this factor show no trend.
_DEEPER = 1.2
# Below this log(2/probability), which is that of 1 in 32, an event is common.
COMMON = math.log(64)
# While the constant is below this, the bound holds with C = 1, so mild growth is no fault.
_PLAIN = 1.0
# Growth with rarity is not mild beyond this exponent.
_STEEP = 1.0
# Beyond this one it is that of a wrong power in the probability, and not of a wrong shape of tail.
_POWER_LAW = 1.5
# Growth goes on while it keeps this share of its exponent.
_GOING_ON = 1 / 3
_FLAT = Measured(0.0, 0.0)


def is_level(curve: Curve, stages: list[Need], tolerance: float) -> bool:
    """Whether the grid clears a parameter. `curve` holds the logarithm of the largest constant at
    each of its stages, less an allowance for the rarity of the failure."""
    growth = rate_rule.judge(highest(curve), tolerance)
    both = curve.values, np.array([need.log.value for need in stages])
    passed_its_peak = any(logs[-1] <= logs[:-2].max() + curve.errors[-1] for logs in both)
    return passed_its_peak or _shows_none(growth, tolerance)


def _shows_none(growth: Growth, tolerance: float) -> bool:
    unseen = growth.status == "noisy" and growth.exponent.value < tolerance
    return unseen or growth.status == "holds"


def along_parameter(
    curve: Curve, inside: int, tolerance: float, *, cramped: bool = False, rarer: Measured = _FLAT
) -> Growth:
    """`curve` holds the logarithm of the largest constant up to each stage of one parameter. The
    first `inside` stages lie in its range. The last is `cramped` if another parameter could not
    follow it, and `rarer` is the exponent in rarity with which the constant grows on from there."""
    growth, within = (
        rate_rule.judge(part, tolerance, last_look=True) for part in (curve, curve[:inside])
    )
    # Beyond the range the other parameters open up too, which may bend the curve either way.
    if within.status == "fails" and (_goes_on(within, curve) or rarer.low(VISIBLE) > _POWER_LAW):
        return within
    if cramped and growth.status != "fails" and curve[:inside].steps()[-1].low(VISIBLE) > tolerance:
        return replace(within, status="slow", doubt="it stops only where another range ends")
    if growth.status != "fails" and rarer.low(1) > _STEEP:
        return replace(within, status="off", doubt="it stops only where failures get too rare")
    if _shows_none(within, tolerance) and _shows_none(growth, tolerance):
        return replace(growth, status="holds")
    # The last two stages of the range, and all beyond it, found no worse setting.
    if curve.values[-1] <= curve.values[inside - 3]:
        return Growth("holds", curve[inside - 3 :].fit().slope)
    at_its_end = curve[:inside][-3:].fit().slope.value
    if growth.status == "fails" and at_its_end < _GOING_ON * growth.exponent.value:
        doubt = "it grows only beyond the range: if the statement ends there, say so in `assuming`"
        return replace(growth, status="slow", doubt=doubt)
    if growth.status == "fails" and growth.exponent.value < _GOING_ON * at_its_end:
        return replace(growth, status="slow", doubt="it has begun to level off")
    return growth


def unless_it_ends(growth: Growth, far: Curve) -> Growth:
    """While its event is common, even a true bound needs an ever larger constant."""
    doubt = "it ends far beyond the range, where the bound may begin to bite"
    return growth if _goes_on(growth, far) else replace(growth, status="slow", doubt=doubt)


def _goes_on(growth: Growth, curve: Curve) -> bool:
    return curve.steps()[-1].low(2) > _GOING_ON * growth.exponent.value


def has_fallen(curve: Curve) -> bool:
    """Whether the constant ends at under half of its peak, as that of a loose bound does."""
    return bool(curve.last.high(VISIBLE) < curve.values.max() - math.log(2))


def highest(curve: Curve) -> Curve:
    return replace(curve, values=np.maximum.accumulate(curve.values))


def along_rarity(stages: list[Need], allowed: float, ended: bool) -> Growth:
    """`stages` go to ever rarer failures. The exponent is in log(2/probability).

    `ended` says that the hypotheses allow nothing beyond the last.
    """
    deepest = stages[-1]
    # Entries stand for nothing beyond them, so growth from one to the next is no trend.
    stages = [n for n in stages if deepest.rarity > _DEEPER * n.rarity and n.entry == deepest.entry]
    if not stages:
        return Growth("holds", rate_rule.UNKNOWN)
    last, lasting = _slope(stages[-1], deepest), _beyond_any_offset([*stages, deepest])
    usual = _usual_climb(stages[-1].rarity, deepest.rarity)
    mild = last.low(1) < max(allowed, usual) and lasting.low(VISIBLE) < _OF_ANOTHER_SHAPE
    explained = lasting.high(2) < 2 * _OF_ANOTHER_SHAPE and lasting.value < _OF_ANOTHER_SHAPE
    excused = deepest.limited or deepest.log.value < math.log(_PLAIN)
    # Steep growth that stops may have stopped with the ranges.
    overall = _slope(stages[0], deepest)
    if ended or ((mild or explained or excused) and max(last.low(1), overall.low(1)) < _STEEP):
        return Growth("holds", last, lasting)
    sure = last.low(VISIBLE) > usual and lasting.low(2) > _OF_ANOTHER_SHAPE
    sure &= overall.low(rate_rule.SURE) > usual
    if sure and deepest.log.value > math.log(2 * _PLAIN):
        return Growth("fails", last, lasting)
    return Growth("off", last, lasting, "a tail of the right shape can grow almost as fast")


def deepening(common: Need, rare: Need | None) -> Measured:
    """The exponent in log(2/probability) from one to the other, if that is a rarer failure."""
    return _slope(common, rare) if rare and rare.rarity > _DEEPER * common.rarity else _FLAT


def _usual_climb(common: float, rare: float) -> float:
    """The exponent that the constant of a true bound may show between these rarities."""
    ends = np.maximum([common, rare], [_OFFSET + 1, _DEEPER * (_OFFSET + 1)])
    return float(
        _OF_ANOTHER_SHAPE + np.diff(np.log(1 - _OFFSET / ends))[0] / np.diff(np.log(ends))[0]
    )


def _slope(common: Need, rare: Need) -> Measured:
    span = math.log(rare.rarity / common.rarity)
    error = math.hypot(rare.log.error, common.log.error)
    return Measured((_unshielded(rare) - _unshielded(common)) / span, error / span)


def _beyond_any_offset(stages: list[Need]) -> Measured:
    """The exponent that is left when a term in 1/log(probability) may explain the rest. With such
    a term a true constant nears its limit, as centring or a prefactor is outgrown."""
    rarities = np.array([need.rarity for need in stages])
    if len(stages) < 3 or rarities[1] < _DEEPER * rarities[0]:
        return rate_rule.UNKNOWN
    weights = np.linalg.inv(np.transpose([np.log(rarities), 1 / rarities, np.ones(3)]))[0]
    moving = np.ptp([[value for _, value in need.point] for need in stages], axis=0)
    # Along a single parameter there is no ridge for the grid to miss.
    missed = GRID_ERROR * (np.count_nonzero(moving) > 1)
    errors = np.hypot([need.log.error for need in stages], missed)
    exponent = weights @ list(map(_unshielded, stages))
    return Measured(float(exponent), float(np.linalg.norm(weights * errors)))


def _unshielded(need: Need) -> float:
    """The logarithm of the constant, had the bound no large factor in front. Such a factor pays
    for the first part of the rarity, so that even a bounded constant starts low and climbs."""
    return need.log.value + math.log(max(need.elasticity / need.rarity, 1))
