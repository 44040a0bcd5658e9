"""Error bounds whose constant is said to be free of several parameters."""

import numpy as np
from hypothesis import strategies as st
from scipy.signal import lfilter

from checker import rate


@rate("true.qsgd-quantisation", over={"d": (4, 65536), "levels": (1, 256)})
def qsgd_quantisation(rng, d, levels):
    """Quantising a unit vector to s levels adds variance ≤ min(d/s², √d/s).
    See Alistarh et al. (2017), Lemma 3.1."""
    v = abs(rng.standard_normal(d))
    v /= np.linalg.norm(v)
    rounded = np.floor(levels * v + rng.random(d)) / levels
    return ((rounded - v) ** 2).sum(), min(d / levels**2, np.sqrt(d) / levels)


@rate(
    "true.unadjusted-langevin-bias",
    over={"d": (1, 10000), "h": (1e-4, 1.0)},
    assuming={"h ≤ 1": lambda h: h <= 1},
)
def unadjusted_langevin_bias(d, h):
    """For a standard normal target, Langevin steps of size h leave a bias Ch√d in W_2.
    See Durmus and Moulines (2019). The stationary variance is 1/(1 − h/2)."""
    return np.sqrt(d) * np.expm1(-np.log1p(-h / 2) / 2), h * np.sqrt(d)


@rate("true.local-level-filter", over={"q": (1e-4, 100.0), "r": (1e-2, 100.0)})
def local_level_filter(rng, draws, q, r):
    """The steady Kalman filter tracks a walk of variance q in noise r to within C(qr)^(1/4).
    Its variance solves P² + qP = qr (Muth, 1960)."""
    variance = 2 * q * r / (q + np.sqrt(q * q + 4 * q * r))
    gain = variance / r
    ahead = rng.normal(0, np.sqrt(variance + q), draws)
    return abs((1 - gain) * ahead + gain * rng.normal(0, np.sqrt(r), draws)), (q * r) ** 0.25


@rate(
    "true.gap-free-power-method",
    over={"d": (2, 100000), "k": (2, 2000), "gap": (1e-4, 0.5)},
    assuming={"gap ≤ 1/2": lambda gap: gap <= 0.5},
)
def gap_free_power_method(rng, draws, d, k, gap):
    """From a random start, k power steps find the top eigenvalue to C log(d)/k, whatever the gap.
    See Kuczyński and Woźniakowski (1992). The other eigenvalues here are all 1 − gap."""
    rest = rng.chisquare(d - 1, draws) * (1 - gap) ** (2 * k)
    return gap * rest / (rng.chisquare(1, draws) + rest), np.log(d) / k


@rate(
    "true.nickell-within-estimator",
    given={"rho": st.floats(0, 0.8)},
    over={"units": (4, 512), "periods": (4, 256)},
)
def nickell_within_estimator(rng, rho, units, periods):
    """In a dynamic panel the within estimator errs by C(1/T + 1/√(NT)) (Nickell, 1981)."""
    shocks = rng.standard_normal((units, periods + 1))
    shocks[:, 0] /= np.sqrt(1 - rho**2)
    y = lfilter([1], [1, -rho], shocks, axis=1)
    past = y[:, :-1] - y[:, :-1].mean(axis=1, keepdims=True)
    estimate = (past * y[:, 1:]).sum() / (past**2).sum()
    return abs(estimate - rho), 1 / periods + 1 / np.sqrt(units * periods)


@rate(
    "false.many-instruments-root-n",
    given={"rho": st.floats(0.3, 0.9)},
    over={"n": (64, 65536), "k": (2, 4096)},
    assuming={"k ≤ n/4": lambda n, k: 4 * k <= n},
)
def many_instruments_root_n(rng, rho, n, k):
    """Two-stage least squares with k jointly strong instruments errs by C/√n.
    False once k exceeds √n: there is a bias of order k/n (Bekker, 1994)."""
    fitted, other = rng.standard_normal((2, k))
    disturbance = rho * fitted + np.sqrt(1 - rho**2) * other
    fitted[0] += np.sqrt(n)
    return abs(fitted @ disturbance) / (fitted @ fitted), n**-0.5


@rate(
    "false.momentum-noise-floor",
    over={"eta": (1e-4, 0.5), "friction": (0.01, 1.0), "sigma": (0.1, 10.0)},
    assuming={"η ≤ 1/2": lambda eta: eta <= 0.5, "β ≥ 0": lambda friction: friction <= 1},
)
def momentum_noise_floor(rng, draws, eta, friction, sigma):
    """On x²/2, noisy heavy-ball descent with β = 1 − friction settles at a loss of Cησ².
    False: the stationary variance has a further factor 1/(1 − β)."""
    beta = 1 - friction
    variance = eta * sigma**2 * (1 + beta) / (friction * (2 + 2 * beta - eta))
    return variance * rng.chisquare(1, draws) / 2, eta * sigma**2


@rate("false.reinforce-horizon", over={"n": (8, 8192), "horizon": (1, 1000)})
def reinforce_horizon(rng, n, horizon):
    """From n episodes of length H, REINFORCE estimates the gradient to CH/√n.
    False without a baseline: a return of order H times a score of order √H gives H^(3/2)."""
    score = np.sqrt(horizon) * rng.standard_normal(n)
    return abs(((horizon + score) * score).mean() - horizon), horizon / np.sqrt(n)


@rate("false.moving-average-lag", over={"window": (2, 8192), "drift": (1e-3, 10.0)})
def moving_average_lag(rng, window, drift):
    """A mean of the last w readings tracks a random walk to C(1/√w + drift·w^(1/4)).
    False: the walk moves by drift·√w within the window."""
    level = drift * rng.standard_normal(window).cumsum()
    error = (level + rng.standard_normal(window)).mean() - level[-1]
    return abs(error), window**-0.5 + drift * window**0.25


@rate("false.rank-one-denoising-shape", over={"m": (2, 64), "n": (2, 2048), "sigma": (0.1, 10.0)})
def rank_one_denoising_shape(rng, m, n, sigma):
    """The truncated SVD recovers a strong rank-one matrix with squared error Cσ²√(mn).
    False for oblong matrices: the error is σ²(m + n)."""
    signal = np.zeros((min(m, n), max(m, n)))
    signal[0, 0] = 10 * sigma * np.sqrt(m + n)
    data = signal + sigma * rng.standard_normal(signal.shape)
    top = np.linalg.eigh(data @ data.T)[1][:, -1]
    return ((np.outer(top, top @ data) - signal) ** 2).sum(), sigma**2 * np.sqrt(m * n)
