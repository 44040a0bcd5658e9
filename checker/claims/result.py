"""What checking a claim produces. Everything here is plain data and is stored as JSON."""

from typing import Any, Literal, get_args

from msgspec import Struct, field

from checker.claims.errors import ClaimError
from checker.claims.plots import Panel

Kind = Literal["identity", "inequality", "tail", "rate"]
Tier = Literal["result", "step", "ours"]
Verdict = Literal["proved", "supported", "refuted", "inconclusive", "unchecked", "error"]
Evidence = Literal["symbolic", "search", "exact", "numerical", "statistical", "scaling"]
Unit = Literal["relative", "exponent"]
Severity = Literal["typo", "edge case", "gap in proof", "false as stated"]

SEVERITIES: tuple[Severity, ...] = get_args(Severity)
"""From the mildest to the most serious."""

PASSING: tuple[Verdict, ...] = ("proved", "supported")


def power(base: str, exponent: object) -> str:
    return f"{base if base.isidentifier() else f'({base})'}^{exponent}"


class Erratum(Struct, frozen=True):
    """The record that a claim is false as printed: how seriously, and why."""

    severity: Severity
    reason: str

    def __post_init__(self) -> None:
        if self.severity not in SEVERITIES:
            raise ClaimError(f"Severity {self.severity!r} is unknown; use one of {SEVERITIES}.")


class Statement(Struct, frozen=True, omit_defaults=True):
    """A claim as a reader sees it. `formula` is LaTeX; all else is plain text."""

    title: str
    cite: str = ""
    formula: str = ""
    tier: Tier = "result"
    hypotheses: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    reading: str = ""
    scope: str = ""
    erratum: Erratum | None = None


class Resolution(Struct, frozen=True, omit_defaults=True):
    """The smallest error that the check would have detected.

    A `relative` error scales a side. An `exponent` error e makes a rate faster by size^(-e).
    """

    value: float
    unit: Unit = field(default_factory=lambda: "relative")  # so that it is always stored
    share: float = 0.0
    """An error as large as `gross` is seen if it touches this share of the settings."""
    gross: float = 0.0
    along: tuple[str, int] | None = None
    """The parameter of `over` that an exponent is about, and its sign."""
    rarest: float = 0.0
    """The smallest probability that a tail could see."""
    size_name: str = "size"

    def __str__(self) -> str:
        if self.unit == "exponent":
            name, sign = self.along or (self.size_name, 1)
            return power(name, f"{sign * self.value:.2f}")
        return f"{100 * self.value:.3g}%" if not 0 < self.value < 1e-4 else f"{self.value:.0e}"


class Measure(Struct, frozen=True):
    """Something that an engine estimated, such as an exponent, with its interval."""

    name: str
    value: float
    low: float
    high: float

    def interval(self, unit: Literal["", "%"] = "") -> str:
        by = 100 if unit else 1
        value, low, high = (f"{by * x:.3g}{unit}" for x in (self.value, self.low, self.high))
        return (value if low == high else f"{value} ({low} to {high})").replace("-", "−")


class Step(Struct, frozen=True, omit_defaults=True):
    """One line of a symbolic derivation."""

    text: str
    latex: str = ""


class Witness(Struct, frozen=True, omit_defaults=True):
    """One instance of a claim, with what both sides came to."""

    inputs: dict[str, Any]
    """The arguments, encoded by `checker.claims.plain`: enough to replay the instance."""
    shown: dict[str, str]
    """The same arguments for a reader."""
    left: str = ""
    right: str = ""
    origin: Literal["found", "given"] = "found"
    note: str = ""
    script: str = ""
    """Python that shows a solver's failure on this instance."""
    measures: dict[str, float] = {}
    """The figures of that failure, by name."""
    at: dict[str, float] = {}
    """The sizes at which a family is shown."""


class Outcome(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What an engine decided."""

    verdict: Verdict
    evidence: Evidence | None
    summary: str
    """Plain sentences that say what was and was not shown."""
    resolution: Resolution | None = None
    measures: tuple[Measure, ...] = ()
    counterexample: Witness | None = None
    """The simplest instance that refutes the claim."""
    extreme: Witness | None = None
    """The worst violation of a false claim, or the tightest instance of a true bound."""
    steps: tuple[Step, ...] = ()
    plots: tuple[Panel, ...] = ()
    tried: dict[str, str] = {}
    """For each symbol, the values that it took in the settings that were tried."""
    instances: int = 0
    draws: int = 0
    largest_size: int = 0
    traceback: str = ""


class Result(Outcome, frozen=True, kw_only=True, omit_defaults=True):
    """An outcome beside the statement that it is about."""

    id: str
    kind: Kind
    statement: Statement
    source: str = ""
    """The function that was checked."""
    seconds: float = 0.0
    """Processor time. The only field that is not a function of the seed."""

    def __str__(self) -> str:
        return f"{self.id}: {self.verdict}. {self.summary}"
