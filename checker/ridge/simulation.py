"""Many independent draws, as a table."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from checker.ridge.asymptotics import RISKS
from checker.ridge.draws import Plan
from checker.ridge.pooling import pooled
from checker.ridge.precision import checked_tolerance
from checker.ridge.setting import Setting
from checker.validation import Array, require_memory, whole_number

if TYPE_CHECKING:
    import pandas as pd


# A risk's error is about the square of this, plus this share of its deviation between draws.
TOLERANCE = 1e-4
# Beyond this many draws side by side, the interpreter's share of the time is negligible.
BATCH = 32


def simulate(
    setting: Setting,
    etas: ArrayLike,
    draws: int = 100,
    seed: int = 0,
    jobs: int = 1,
    *,
    tolerance: float = TOLERANCE,
) -> "pd.DataFrame":
    """A table of draw, eta and the four risks, one row for each draw and penalty.

    Draw k depends on `seed` and k alone, so neither `jobs` nor `draws` changes it.
    """
    import pandas as pd

    draws, seed = whole_number("draws", draws, 1), whole_number("seed", seed, 0)
    jobs = whole_number("jobs", jobs, 1)
    plan = plan_of(setting, etas, tolerance)
    require_memory(16 * draws * len(plan.etas), f"a table of {draws:,} draws")
    runs = [range(start, min(start + plan.batch, draws)) for start in range(0, draws, plan.batch)]
    if (jobs := min(jobs, len(runs))) == 1:
        risks = _risks(plan, seed, runs)
    else:
        from joblib import Parallel, delayed

        shares = [runs[len(runs) * k // jobs : len(runs) * (k + 1) // jobs] for k in range(jobs)]
        parts = Parallel(n_jobs=jobs)(delayed(_risks)(plan, seed, share) for share in shares)
        risks = np.concatenate(parts)
    table = {"draw": np.arange(draws).repeat(len(plan.etas)), "eta": np.tile(plan.etas, draws)}
    return pd.DataFrame(table | {name: risks[:, k].ravel() for k, name in enumerate(RISKS)})


def plan_of(setting: Setting, etas: ArrayLike, tolerance: float = TOLERANCE) -> Plan:
    """Only risks are wanted, so draws go in batches, and eigenvalues may be pooled."""
    return Plan(pooled(setting, checked_tolerance(tolerance)), etas, tolerance, batch=BATCH)


def _risks(plan: Plan, seed: int, runs: list[range]) -> Array:
    """An array indexed by draw, risk and penalty."""
    rows = []
    for run in runs:
        bits = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(run.start,)))
        rows.append(plan.risks(np.random.Generator(bits), len(run)))
    return np.concatenate(rows)
