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
DEFERRED = "it is for the rule on rarity to judge"


def along_parameter(
    curve: Curve, stages: list[Need], tolerance: float, *, cut_short: bool = False
) -> Growth:
    """`curve` holds the logarithm of the largest constant at each stage of one parameter, less an
    allowance for the rarity of its failure. It is `cut_short` if later stages showed no failure."""
    highest = Curve(curve.sizes, np.maximum.accumulate(curve.values), curve.errors)
    both = curve.values, np.array([need.log.value for need in stages])
    # A last look is for doubt that comes from noise. An allowance can also straighten a bend.
    unaltered = bool((both[1] - both[0]).max() < GRID_ERROR)
    growth = rate_rule.judge(highest, tolerance, last_look=unaltered)
    passed_its_peak = any(logs[-1] <= logs[:-2].max() + curve.errors[-1] for logs in both)
    level = growth.status == "noisy" and growth.exponent.value < tolerance
    plain = bool((both[1] - 2 * curve.errors).max() < math.log(_PLAIN))
    level |= plain and highest[-3:].fit().slope.value < 2 * tolerance
    so_far = Curve(curve.sizes, np.maximum.accumulate(both[1]), curve.errors)
    if passed_its_peak or level or growth.status == "holds":
        return replace(growth, status="holds", exponent=so_far.top_fit().slope)
    if growth.status != "fails":
        # The allowance is a guess, and where it comes and goes it bends a straight curve.
        errors = np.hypot(curve.errors, (both[1] - both[0]) / 2)
        second = rate_rule.judge(replace(highest, errors=errors), tolerance)
        growth = second if second.status == "fails" else growth
    # Nor may it hide that the constant itself is levelling off.
    own = so_far.top_fit().slope
    if growth.status == "fails" and so_far[-3:].fit(with_log=True).slope.high(2) < own.value / 4:
        return replace(growth, status="slow", doubt="it has begun to level off")
    rarer = stages[-1].rarity > _DEEPER * max(need.rarity for need in stages[:-2])
    # While its event is common, an exponential bound needs a constant as large as its exponent.
    # That growth ends as the event gets rare, if the bound is true.
    if (
        growth.status == "fails"
        and rarer
        and stages[-1].rarity < COMMON
        and stages[-1].elasticity > _DEEPER
    ):
        return replace(growth, status="slow", doubt="the event has only begun to get rare")
    if growth.status != "fails" and rarer and cut_short:
        return replace(growth, status="holds", doubt=DEFERRED)
    return growth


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
    if mild or explained or ended or deepest.limited or deepest.log.value < math.log(_PLAIN):
        return Growth("holds", last, lasting)
    sure = last.low(VISIBLE) > usual and lasting.low(2) > _OF_ANOTHER_SHAPE
    sure &= _slope(stages[0], deepest).low(rate_rule.SURE) > usual
    if sure and deepest.log.value > math.log(2 * _PLAIN):
        return Growth("fails", last, lasting)
    return Growth("off", last, lasting, "a tail of the right shape can grow almost as fast")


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
