"""The constant that a bound needs at one rung, from its draws."""

from functools import cache

import numpy as np
import scipy

from checker.claims.claim import Claim
from checker.engines.scaling.curves import Floats, small_sample_factor
from checker.engines.scaling.gauge import Summary, is_heavy, roughness_of
from checker.engines.scaling.reading import needed, worst_entries
from checker.engines.tails.intervals import quantile_bounds

# No constant is known better than this, relatively: sums of many floats lose as much.
_PRECISION = 1e-9
# A left side below this, against a right side of zero, is what rounding left of a zero.
RESIDUE = 1e-13
# So is a constant this small, and it may well grow with the size.
_NEGLIGIBLE = 1e-10
# Quantiles this far to each side that differ by this factor, in this many draws, mark a gap.
_BESIDE, _GAP, _TO_SEE_A_GAP = 0.1, 20.0, 64
# A draw counts as at most this multiple of the quantile.
_WILD = 4.0
# The chance that a quantile is finite although the draws say that no constant serves.
_UNBOUNDED = 1e-8


def exact_constant(claim: Claim, rows: Floats) -> Summary:
    """Rows after the first are from neighbouring sizes."""
    constants = _constants(claim, rows)
    with np.errstate(all="ignore"):
        rough = np.nan_to_num(roughness_of(constants) / constants.max(axis=0))
        value = np.log(constants[0])
    return Summary(value, np.hypot(rough, _PRECISION), rows[0], roughness=float(rough.max()))


def typical_constant(claim: Claim, rows: Floats) -> Summary:
    """A quantile, by Harrell and Davis's weights, with Maritz and Jarrett's standard error."""
    constants, quantile, draws = _constants(claim, rows), claim.quantile, len(rows)
    order = constants.argsort(axis=0)
    ranked = np.take_along_axis(constants, order, axis=0)
    # A quantile that lies in a gap between two atoms, as the median of a fair sign does, jumps
    # from draw to draw. One just above it does not, and bounds it.
    aside = min(_BESIDE, (1 - quantile) / 2, quantile / 2)
    below, above = (ranked[int((quantile + by) * draws)] for by in (-aside, aside))
    quantile += aside * bool(
        draws >= _TO_SEE_A_GAP and ((above > _GAP * below) & (below > 0)).any()
    )
    middle = min(int(quantile * draws), draws - 1)
    sides = np.take_along_axis(rows, order[middle][None, None], axis=0)[0]
    # The weights reach every draw, so a wild one is first brought in.
    tamed = np.minimum(ranked, _WILD * ranked[middle])
    weights = _weights(draws, quantile)
    with np.errstate(all="ignore"):
        level = weights @ tamed
        error = np.sqrt(weights @ (tamed / level - 1) ** 2)
        if claim.quantile == 0.5:
            level, error = _capped_mean(ranked, level, error)
        value = np.log(np.where(np.isinf(ranked[middle]), np.inf, level))
    surely_infinite = np.isinf(quantile_bounds(constants, quantile, _UNBOUNDED)[0])
    error = np.hypot(error * small_sample_factor(draws), _PRECISION)
    return Summary(
        value, np.where(surely_infinite, 0, np.where(np.isfinite(value), error, np.inf)), sides
    )


def _capped_mean(ranked: Floats, median: Floats, its_error: Floats) -> tuple[Floats, Floats]:
    """The mean of draws capped at a multiple of their median, with its relative error.

    It is bounded exactly when the median is, and is known as well from half the draws.
    """
    cap, root = _WILD * median, max(len(ranked) - 1, 1) ** 0.5
    capped = np.minimum(ranked, cap)
    # A draw moves the mean by itself, and again by moving the cap.
    influence = capped + (ranked > cap).mean(axis=0) * cap * its_error * root * np.sign(
        ranked - median
    )
    level = capped.mean(axis=0)
    return np.where(median > 0, level, 0), influence.std(axis=0) / root / level


def mean_constant(claim: Claim, rows: Floats) -> Summary:
    means, draws = rows.mean(axis=0), len(rows)
    with np.errstate(all="ignore"):
        errors = np.hypot(rows.std(axis=0), 2 * np.ptp(rows, axis=0) / draws**0.5) / draws**0.5
        relative = np.nan_to_num(np.linalg.norm(errors / means, axis=0), nan=np.inf)
        worst = worst_entries(np.vstack([means, relative])[None], claim.two_sided)[0]
        value = np.log(_constants(claim, worst[None, :2])[0])
    error = np.hypot(worst[2] * small_sample_factor(draws), _PRECISION)
    return Summary(value, error, worst[:2], heavy=is_heavy(rows.reshape(draws, -1)))


def _constants(claim: Claim, rows: Floats) -> Floats:
    """By draw and column. The second column of a two-sided claim is the reverse bound."""
    pairs = [rows[:, :, 0].T, rows[:, ::-1, -1].T][: 1 + claim.two_sided]
    constants = np.transpose(
        [np.where((right == 0) & (left < RESIDUE), 0, needed(left, right)) for left, right in pairs]
    )
    return np.where(constants > _NEGLIGIBLE, constants, 0)


@cache
def _weights(draws: int, quantile: float) -> Floats:
    shape = (draws + 1) * quantile, (draws + 1) * (1 - quantile)
    return np.diff(scipy.special.betainc(*shape, np.linspace(0, 1, draws + 1)))
