"""Many independent draws, as a table."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from checker.ridge.asymptotics import RISKS
from checker.ridge.draws import Plan
from checker.ridge.setting import Setting
from checker.ridge.validation import Array, require_memory, whole_number

if TYPE_CHECKING:
    import pandas as pd


def simulate(
    setting: Setting, etas: ArrayLike, draws: int = 100, seed: int = 0, jobs: int = 1
) -> "pd.DataFrame":
    """A table of draw, eta and the four risks, one row for each draw and penalty.

    Draw k depends on `seed` and k alone, so neither `jobs` nor `draws` changes it.
    """
    import pandas as pd

    draws, seed = whole_number("draws", draws, 1), whole_number("seed", seed, 0)
    jobs = min(whole_number("jobs", jobs, 1), draws)
    plan = Plan(setting, etas)
    require_memory(16 * draws * len(plan.etas), f"a table of {draws:,} draws")
    if jobs == 1:
        risks = _risks(plan, seed, range(draws))
    else:
        from joblib import Parallel, delayed

        shares = [range(draws * k // jobs, draws * (k + 1) // jobs) for k in range(jobs)]
        parts = Parallel(n_jobs=jobs)(delayed(_risks)(plan, seed, share) for share in shares)
        risks = np.concatenate(parts, axis=1)
    keys = {"draw": np.arange(draws).repeat(len(plan.etas)), "eta": np.tile(plan.etas, draws)}
    return pd.DataFrame(keys | dict(zip(RISKS, risks.reshape(len(RISKS), -1), strict=True)))


def _risks(plan: Plan, seed: int, numbers: range) -> Array:
    """An array indexed by risk, draw and penalty."""
    risks = np.empty((len(RISKS), len(numbers), len(plan.etas)))
    for row, number in enumerate(numbers):
        result = plan.draw(np.random.default_rng(np.random.SeedSequence(seed, spawn_key=[number])))
        risks[:, row] = [getattr(result, name) for name in RISKS]
        del result  # or two draws' bases would be in memory at once
    return risks
