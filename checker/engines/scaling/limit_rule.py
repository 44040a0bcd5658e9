"""The rule for a limit: does the discrepancy between its sides vanish?"""

import math
from dataclasses import dataclass

import numpy as np

from checker.engines.scaling.curves import VISIBLE, Curve, Floats, Measured, tolerable_misfit
from checker.engines.scaling.rate_rule import SUPPORT, SURE, Status

# The exponents p of an approach like size^(-p). Two logarithmic paces join them, counted as 0.
_POWERS = np.unique([*np.arange(3, 30) / 100, *np.arange(6, 21) / 20, 1 / 3, 2 / 3, 1.2, 1.5, 2, 3])
_PACES = np.array([0, 0, *_POWERS])
# A fall that is slower than this cannot be extrapolated: a sum of logarithms can mimic it.
_SLOW = 0.25
# The powers of 1/log(size) that a discrepancy may fall like unseen.
_CRAWLS = np.linspace(0.1, 0.5, 9)
# A slower pace than this is not assumed until the draws ask for it.
_USUAL_PACE = 0.5
# Paces that fit worse than the best by no more than this remain possible.
_ALSO_POSSIBLE = 6.0
# No single power describes a real curve exactly: this share of each value is allowed for that.
_MODEL_ERROR = 1e-3
# The share of the way from the last rung to the asymptote that is held in doubt.
_EXTRAPOLATION = 0.5
# A refutation needs every vanishing curve to fit worse than a lasting one by this much.
_DECISIVE = 3.5**2
# Discrepancies within this share of each other are at the same level.
_NEAR, _LARGE = 0.2, 0.5
# A spread counts as shrinking once it surely falls faster than size to this power.
_SHRINKING = -0.05


@dataclass(frozen=True)
class Approach:
    status: Status
    entry: int
    """The entry that is furthest from passing."""
    asymptote: float
    low: float
    high: float
    pace: tuple[float, float, float] | None
    """The exponent of the approach and its interval, if any approach is visible."""
    spreads: bool = False
    """Whether this is about the spread of the discrepancy, and not about its mean."""

    @property
    def bound(self) -> float:
        return max(-self.low, self.high)


def judge(mean: Curve, spread: Curve | None, margin: float, floor: float) -> Approach:
    """Support needs each entry's asymptote within `margin`. None within `floor` refutes.

    `mean` has a column for each entry. `spread` is that of one draw, if it must vanish too.
    """
    approach = _judge_mean(mean, margin, floor)
    if spread is None or approach.status in ("fails", "off"):
        return approach
    entry = int(spread.values[-1].argmax())
    widest = spread.column(entry)
    top = widest.last
    if top.value <= floor or _shrinks(widest):
        return approach
    ends = top.low(SUPPORT), top.high(SUPPORT)
    exponent = _exponent(widest)
    if ends[1] <= margin and (ends[0] <= floor or exponent.high(VISIBLE) < 0):
        return approach
    status: Status = "noisy" if exponent.low(VISIBLE) < 4 * _SHRINKING else "off"
    if _lasts(widest, floor):
        status, top = "fails", _height(widest[-3:])
        ends = top.low(SUPPORT), top.high(SUPPORT)
    elif exponent.high(SURE) < 0:
        status = "slow"
    return Approach(status, entry, top.value, *ends, None, spreads=True)


def starts_late(curve: Curve, level: float) -> bool:
    """Whether a discrepancy lingered near this level before it fell, as a weak signal's does."""
    share = Curve(curve.sizes, curve.values / level, curve.errors / abs(level))
    near = (abs(share.values - 1) < _NEAR) & (share.errors < _NEAR)
    fell = (share.values + VISIBLE * share.errors < 1 - 2 * _NEAR)[2:]
    # An ordinary bias may start at a small level by chance, but seldom at a large one.
    began_far = abs(level) > _LARGE and _LARGE < share.values[0] < 1 + _NEAR
    left_it = share.last.high(2) < (1 - _NEAR) * share.values[0]
    return bool((near[:2].all() and fell.any()) or (began_far and left_it))


def _judge_mean(mean: Curve, margin: float, floor: float) -> Approach:
    value, low, high, paces, exact = _asymptotes(mean)
    beyond = np.maximum(low, -high) - floor
    entry = int((beyond if beyond.max() > 0 else np.maximum(-low, high)).argmax())
    curve = mean.column(entry)
    status: Status = "holds" if max(-low[entry], high[entry]) <= margin else "noisy"
    ends = float(value[entry]), float(low[entry]), float(high[entry])
    top = float(curve.values[-1])
    # A large discrepancy is measured more finely, relatively, so slower paces can be ruled out.
    crawl = min(max(_CRAWLS[-1] * math.sqrt(margin / (abs(top) or 1)), _CRAWLS[0]), _CRAWLS[-1])
    if (beyond[entry] > 0 or status == "noisy") and _lasts(curve, floor, crawl):
        status = "fails"
        if beyond[entry] <= 0:  # It has no asymptote.
            ends = (math.copysign(math.inf, top),) * 3
    elif beyond[entry] > 0:
        status = "off"
    elif status == "noisy" and exact[entry] > margin:
        status = "slow"
    if status == "off" and not (curve.errors[-3:] > _MODEL_ERROR * abs(curve.values[-3:])).any():
        status = "slow"
    pace = None if np.isnan(paces[0, entry]) else tuple(paces[:, entry].tolist())
    return Approach(status, entry, *ends, pace)


def _asymptotes(mean: Curve) -> tuple[Floats, Floats, Floats, Floats, Floats]:
    """For each column, from fits of asymptote + b·size^(-pace) to its longest fitting top stretch:
    the asymptote, its bounds, the pace with its bounds, and the doubt that no draws remove."""
    errors = _with_model_error(mean)
    found = np.full((7, mean.values.shape[1]), np.nan)
    last = max(len(mean) - 3, 0)
    for start in range(last + 1):
        left = np.flatnonzero(np.isnan(found[0]))
        stretch = Curve(mean.sizes, mean.values[:, left], errors[:, left])[start:]
        level, error, misfit = _fit_levels(stretch, _decays(stretch))
        excess = np.maximum(misfit.min(axis=0) / tolerable_misfit(len(stretch) - 2), 1)
        misfit, error = misfit / excess, error * np.sqrt(excess)
        possible = misfit <= misfit.min(axis=0) + _ALSO_POSSIBLE
        usual = (_PACES >= _USUAL_PACE)[:, None]
        assumed = possible & (usual | ~(possible & usual).any(axis=0))
        best = np.where(assumed, misfit, np.inf).argmin(axis=0)
        value, noise = (table[best, range(len(left))] for table in (level, error))
        moving = _misfit_of_a_constant(stretch) / excess > misfit.min(axis=0) + VISIBLE**2
        ahead = np.maximum(abs(value - stretch.values[-1]) - 2 * stretch.errors[-1] - 2 * noise, 0)
        doubt = _EXTRAPOLATION * ahead * moving
        # A worse fit has used up some of its room, as in a profile of the likelihood.
        usual_best = np.where(assumed, misfit, np.inf).min(axis=0)
        reach = error * np.sqrt(np.maximum(SUPPORT**2 - (misfit - usual_best), 0))
        paces = np.where(possible, _PACES[:, None], np.nan)
        rows = [
            value,
            np.where(assumed, level - reach, np.inf).min(axis=0) - doubt,
            np.where(assumed, level + reach, -np.inf).max(axis=0) + doubt,
            np.where(moving, _PACES[misfit.argmin(axis=0)], np.nan),
            np.nanmin(paces, axis=0),
            np.nanmax(paces, axis=0),
            doubt,
        ]
        # A fall that gathers pace is fitted to end across zero, where no rung has been.
        across = (stretch.values * value < 0).all(axis=0) & (_PACES[best] < _USUAL_PACE)
        settled = ((excess == 1) & ~across) | (start == last)
        found[:, left[settled]] = np.array(rows)[:, settled]
        if settled.all():
            break
    return found[0], found[1], found[2], found[3:6], found[6]


def _lasts(curve: Curve, floor: float, crawl: float = 0.5) -> bool:
    """Whether the discrepancy is surely there at the top, and no vanishing curve explains it.

    A fall like 1/log(size)^`crawl` must be ruled out even if no fall is to be seen.
    """
    sign = math.copysign(1, curve.values[-1])
    curve = Curve(curve.sizes, sign * curve.values, _with_model_error(curve)).with_scatter()
    stretches = (curve[start:] for start in range(len(curve) - 3))
    return any(_lasts_over(stretch, floor, crawl) for stretch in stretches)


def _lasts_over(stretch: Curve, floor: float, crawl: float) -> bool:
    columns = Curve(stretch.sizes, stretch.values[:, None], stretch.errors[:, None])
    decays = _decays(stretch)
    level, _, misfit = np.squeeze(_fit_levels(columns, np.vstack([decays, 1 / decays])), axis=2)
    # A fall that is slow, gathers pace or heads across zero says nothing of where it ends.
    height = _height(stretch).value
    towards, away = np.split(level, 2)
    slow = (_PACES < _SLOW) & (towards < height) & _may_crawl(stretch[-3:])
    creeping = np.append(slow | (towards <= 0), away > height)
    lasting, creep = (float(misfit[each].min(initial=np.inf)) for each in (~creeping, creeping))
    vanishing = min(_misfit_of_vanishing(stretch, lasting), _misfit_of_a_crawl(stretch, crawl))
    if _misfit_of_a_constant(stretch) > creep + VISIBLE**2:
        vanishing = min(vanishing, creep)
    excess = max(min(lasting, creep) / tolerable_misfit(len(stretch) - 3), 1)
    if excess > 1 and len(stretch) > 4:
        return False
    top = stretch[-3:]
    present = _height(top).low(SURE * excess**0.5) > floor and min(top.values + top.errors) > floor
    return bool(present and vanishing - lasting > _DECISIVE * excess)


def _may_crawl(top: Curve) -> bool:
    """Whether it may be falling half as fast as the slowest crawl."""
    fall = top.values[0] - top.values[-1] + 2 * math.hypot(top.errors[0], top.errors[-1])
    return bool(fall > top.values[-1] * _CRAWLS[0] / 2 * math.log(top.logs[-1] / top.logs[0]))


def _height(curve: Curve) -> Measured:
    weights = _with_model_error(curve) ** -2
    return Measured(float(weights @ curve.values / weights.sum()), float(weights.sum() ** -0.5))


def _misfit_of_vanishing(curve: Curve, rival: float) -> float:
    """The best fit by a power and a logarithmic creep together, both falling towards zero."""
    shapes = _decays(curve) / curve.errors
    target = curve.values / curve.errors
    creeps, powers = shapes[:2, None], shapes[None, 2:][:, _POWERS >= 0.1]
    cc, cp, pp = ((a * b).sum(axis=-1) for a, b in [(creeps,) * 2, (creeps, powers), (powers,) * 2])
    ct, pt = creeps @ target, powers @ target
    with np.errstate(all="ignore"):
        creep, power = (pp * ct - cp * pt, cc * pt - cp * ct) / (cc * pp - cp**2)
        both = np.where((creep > 0) & (power > 0) & (creep < np.inf), creep * ct + power * pt, 0)
    alone = [np.maximum(ct, 0) ** 2 / cc, np.maximum(pt, 0) ** 2 / pp]
    misfit = float(target @ target - max(part.max() for part in [both, *alone]))
    # A curve that still moves may be on a hump, as log(n)/n^0.1 is, or fall like n^(-0.01).
    hump = _misfit_of_a_hump(curve) if (curve.values > 0).all() else math.inf
    moving = _misfit_of_a_constant(curve[-3:]) > VISIBLE**2 + 2
    return min(misfit, hump) if moving or hump < rival - VISIBLE else misfit


def _misfit_of_a_crawl(curve: Curve, slowest: float) -> float:
    """The best fit by a small power of 1/log(size), the pace of the extremes of normals."""
    shapes, target = (
        curve.logs ** -np.maximum(_CRAWLS, slowest)[:, None] / curve.errors,
        curve.values / curve.errors,
    )
    return float(target @ target - ((shapes @ target) ** 2 / (shapes**2).sum(axis=1)).max())


def _misfit_of_a_hump(curve: Curve) -> float:
    """The best fit by c·log(size)^b / size^a, with a > 0."""
    logs = Curve(curve.sizes, np.log(curve.values), curve.errors / curve.values)
    fit = logs.fit(with_log=True)
    return fit.misfit + (max(fit.slope.value + _POWERS[0] / 3, 0) / fit.slope.error) ** 2


def _exponent(spread: Curve) -> Measured:
    values = np.maximum(spread.values, 1e-300)
    logs = Curve(spread.sizes, np.log(values), np.maximum(spread.errors / values, _MODEL_ERROR))
    return logs[-4:].top_fit().slope


def _shrinks(spread: Curve) -> bool:
    return _exponent(spread).high(VISIBLE) < _SHRINKING


def _decays(curve: Curve) -> Floats:
    """A row for each pace, equal to 1 at the top."""
    rows = np.array([curve.logs**-0.5, 1 / curve.logs, *(curve.sizes ** -_POWERS[:, None])])
    return np.asarray(rows / rows[:, -1:])


def _fit_levels(curve: Curve, shapes: Floats) -> tuple[Floats, Floats, Floats]:
    """Fit level + b·shape, for each shape and column: the level, its error and the misfit."""
    weights, x = curve.errors**-2, shapes[:, :, None]
    total = weights.sum(axis=0)
    x_mean, y_mean = (weights * x).sum(axis=1) / total, (weights * curve.values).sum(axis=0) / total
    dx, dy = x - x_mean[:, None], curve.values - y_mean
    variation = np.maximum((weights * dx**2).sum(axis=1), 1e-300)
    slope = (weights * dx * dy).sum(axis=1) / variation
    misfit = (weights * (dy - slope[:, None] * dx) ** 2).sum(axis=1)
    return y_mean - slope * x_mean, np.sqrt(1 / total + x_mean**2 / variation), misfit


def _misfit_of_a_constant(curve: Curve) -> Floats:
    weights = curve.errors**-2
    mean = (weights * curve.values).sum(axis=0) / weights.sum(axis=0)
    return np.asarray((weights * (curve.values - mean) ** 2).sum(axis=0))


def _with_model_error(curve: Curve) -> Floats:
    return np.asarray(np.hypot(curve.errors, _MODEL_ERROR * curve.values) + 1e-12)
