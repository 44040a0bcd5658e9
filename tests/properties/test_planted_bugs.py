"""The claims guard the libraries too: each bug planted in a copy turns the gate red."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

# name: (file under checker/, right code, wrong code, a claim that notices)
BUGS = {
    "alpha scaled by m instead of n": (
        "ridge/matrix_free.py",
        "shifts = setting.features * etas",
        "shifts = setting.samples * etas",
        "hx.thm-3.1.pred",
    ),
    "alpha scaled by m in the dense route": (
        "ridge/gram.py",
        "self.shifts = X.shape[1] * etas",
        "self.shifts = X.shape[0] * etas",
        "hx.rem-5.kkt",
    ),
    "a dropped phi": ("ridge/asymptotics.py", "** 2) / phi", "** 2)", "hx.thm-3.2.iso-in"),
    "Sigma for its root": (
        "ridge/setting.py",
        "design *= setting.covariance.roots",
        "design *= setting.eigenvalues",
        "hx.thm-3.1.est.universal",
    ),
    "the variance for the standard deviation": (
        "ridge/setting.py",
        "math.sqrt(setting.noise_var) *",
        "setting.noise_var *",
        "hx.thm-3.1.res",
    ),
    "a law without unit variance": (
        "laws.py",
        "(2 * bits - 1)",
        "(bits - 0.5)",
        "hx.thm-3.1.est.universal",
    ),
    "gamma without the bias": (
        "ridge/asymptotics.py",
        "(variance + bias) * tau_prime",
        "variance * tau_prime",
        "hx.eq-8.3",
    ),
    "a fixed point stopped early": ("ridge/asymptotics.py", "> 1e-8]", "> 1e-2]", "hx.prop-11.2.1"),
    "a lost sign": ("ridge/asymptotics.py", "tau_second=-2", "tau_second=2", "hx.eq-8.6"),
    "zero eigenvalues left out of a trace": (
        "ridge/gram.py",
        "np.zeros(len(self.X) - len(values))",
        "np.zeros(0)",
        "hx.eq-4.1.tau",
    ),
    "debiasing with Sigma for its inverse": (
        "ridge/inference.py",
        "apply(np.reciprocal,",
        "apply(np.positive,",
        "hx.rem-5.first.corrected",
    ),
    "a gradient without the link's slope": (
        "ridge_function/risk.py",
        "loss[1] * link[1]",
        "loss[1]",
        "cc.eq-13",
    ),
}


@pytest.mark.parametrize(("file", "right", "wrong", "claim"), BUGS.values(), ids=BUGS)
def test_the_gate_turns_red(file, right, wrong, claim, tmp_path):
    shutil.copytree(ROOT / "checker", tmp_path / "checker")
    target = tmp_path / "checker" / file
    source = target.read_text("utf-8")
    assert source.count(right) == 1
    target.write_text(source.replace(right, wrong), "utf-8")

    # With -c the working folder comes first on the path, for the command and for its workers.
    command = [sys.executable, "-c", "from checker.cli import main; main()"]
    done = subprocess.run(
        [*command, "run", claim, "--profile", "quick", "--jobs", "1"], cwd=tmp_path, check=False
    )
    (result,) = json.loads((tmp_path / "reports/report.json").read_text("utf-8"))["claims"]
    assert done.returncode == 1
    assert result["verdict"] == "refuted" or "numerical library gives" in result["summary"]
