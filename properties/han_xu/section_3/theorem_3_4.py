"""Theorem 3.4: for most signals, interpolation is optimal exactly when there is no noise."""

import numpy as np

from checker import limit, rate
from checker.ridge import Array
from properties.han_xu.models.hypotheses import MOST_SIGNALS, PROPORTIONAL
from properties.han_xu.models.sampled import replicates
from properties.han_xu.models.sampled.quiet import WIDE, quiet_gaussian, quiet_general
from properties.han_xu.models.sampled.replicates import averaged
from properties.han_xu.models.settings import BY_EIGENSPACE, SLOW_BOUND, vanishes
from properties.han_xu.models.tuning import experiment, large_gaussian
from properties.han_xu.models.tuning.experiment import (
    ALL_THREE,
    DELTA,
    OUTSIDE_THE_SMALL_BALL,
    Study,
)
from properties.han_xu.models.tuning.large_gaussian import LargeStudy
from properties.han_xu.models.tuning.oracle import REGRET_SCALE, TUNED, risks_of, scales
from properties.han_xu.section_3.theorem_3_1 import Seen

NOISY = PROPORTIONAL | MOST_SIGNALS | OUTSIDE_THE_SMALL_BALL
GAP_USES = ["hx.thm-3.2.pred", "hx.thm-3.2.est", "hx.thm-3.2.in", "hx.prop-11.3.2"]
AS_DELTA_SHRINKS = "The theorem holds for every δ, so each empirical minimiser tends to 1/SNR."


@rate(
    "hx.thm-3.4.1",
    cite="Theorem 3.4(1)",
    formula=r"\inf_{\eta'\in\Xi_L:\,|\eta'-\mathsf{SNR}^{-1}|\ge\delta}"
    r"\big|R^{\#}(\eta')-\min_{\eta\in\Xi_L}R^{\#}(\eta)\big|\ge\frac1C" + ALL_THREE,
    scope="The paper lets this fail with probability Cn^(−1/7). Here a typical draw is checked. "
    f"{large_gaussian.SCOPE}",
    assuming=NOISY,
    experiment=large_gaussian.large,
    uses=[*(f"hx.thm-3.1.{risk}" for risk in ("pred", "est", "in")), "hx.rem-1", *GAP_USES],
)
def gap(study: LargeStudy) -> tuple[float, Array]:
    """With noise, a penalty away from 1/SNR costs a fixed amount of each risk."""
    etas, risks = study.draw.etas, risks_of(study.draw)
    inverse_snr = study.family.noise_var / study.family.norm**2
    away = (etas <= inverse_snr - DELTA) | (etas >= inverse_snr + DELTA)
    return 1, risks[:, away].min(axis=1) - risks.min(axis=1)


def lowest_point(etas: Array, risks: Array) -> float:
    """The vertex of the parabola through the least risk on the grid and its two neighbours."""
    best = int(risks.argmin())
    if best in (0, len(etas) - 1):
        return float(etas[best])
    around = slice(best - 1, best + 2)
    slopes = np.diff(risks[around]) / np.diff(etas[around])
    return float(np.interp(0, slopes, (etas[around][1:] + etas[around][:-1]) / 2))


@limit(
    "hx.thm-3.4.1.minimiser",
    cite="Theorem 3.4(1), as summarised in Section 1.3",
    formula=r"\operatorname*{arg\,min}_{\eta\in\Xi_L}R^{\#}(\eta)\to\mathsf{SNR}^{-1}" + ALL_THREE,
    reading=AS_DELTA_SHRINKS,
    scope=f"{large_gaussian.SCOPE} A parabola places the minimiser between the points.",
    assuming=NOISY,
    experiment=large_gaussian.large,
    uses=["hx.thm-3.4.1"],
)
def minimiser(study: LargeStudy) -> tuple[list[float], float]:
    """With noise, each empirical risk is smallest at 1/SNR."""
    found = [lowest_point(study.draw.etas, risks) for risks in risks_of(study.draw)]
    return found, study.family.noise_var / study.family.norm**2


@limit(
    "hx.thm-3.4.1.universal",
    cite="Theorem 3.4(1), as summarised in Section 1.3",
    formula=vanishes(r"R^{\#}(\mathsf{SNR}^{-1})-\min_{\eta\in\Xi_L}R^{\#}(\eta)") + ALL_THREE,
    reading=f"{AS_DELTA_SHRINKS} The risk there then tends to the least one.",
    scope="At the sizes that a design in memory reaches, a flat risk lets its minimiser stray too "
    f"far to follow it, or the gap. {experiment.ON_XI_L} {REGRET_SCALE}",
    assuming=NOISY,
    experiment=experiment.tuning,
    uses=[
        *(f"hx.thm-3.1.{risk}.universal" for risk in ("pred", "est", "in")),
        "hx.rem-1.universal",
        *GAP_USES,
    ],
)
def least_risk(study: Study) -> tuple[Array, Array, Array]:
    """With noise, each empirical risk is smallest at 1/SNR: other designs."""
    nearest = abs(study.etas - study.family.noise_var / study.family.norm**2).argmin()
    risks = risks_of(study.draw)
    there, least = risks[:, :, nearest].mean(axis=1), risks.min(axis=2).mean(axis=1)
    return there, least, scales(least, study.setting)


NOISELESS = WIDE | {"σ² = 0": lambda family: family.noise_var == 0}
OPTIMAL = vanishes(r"R^{\#}(0)-\min_{\eta\in[0,K]}R^{\#}(\eta)") + ALL_THREE


@limit(
    "hx.thm-3.4.2",
    cite="Theorem 3.4(2)",
    formula=OPTIMAL,
    scope=f"{BY_EIGENSPACE} The minimum is over about nine points. {SLOW_BOUND}",
    assuming=NOISELESS,
    experiment=quiet_gaussian,
    uses=["hx.lem-11.4", *GAP_USES],
)
def interpolation(seen: Seen) -> tuple[Array, Array]:
    """Without noise, interpolation is optimal for each risk."""
    risks = np.stack([getattr(seen.draw, name) for name in TUNED], axis=-2)
    return risks[..., 0], risks.min(axis=-1)


limit(
    "hx.thm-3.4.2.universal",
    title="Without noise, interpolation is optimal for each risk: other designs",
    cite="Theorem 3.4(2)",
    formula=OPTIMAL,
    scope=f"{replicates.SCOPE} {SLOW_BOUND}",
    assuming=NOISELESS,
    experiment=quiet_general,
    uses=["hx.lem-11.4.universal", *GAP_USES],
)(averaged(interpolation.sides))
