"""What mutants.json holds, and its summary."""

from msgspec import Struct

from checker.claims.result import Verdict
from checker.engines.wording import count
from checker.report.storage import FORMAT
from checker.report.terminal import Page

LEAST_KILL_RATE = 0.98


class Mutant(Struct, frozen=True):
    claim: str
    change: str
    killed: bool
    verdict: Verdict
    summary: str


class PowerReport(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    seed: int
    profile: str
    partial: bool
    problems: tuple[str, ...]
    """Why claims or mutants are missing."""
    killed_nothing: tuple[str, ...]
    not_mutated: dict[str, Verdict]
    """The claims that do not pass."""
    mutants: tuple[Mutant, ...]

    @property
    def kill_rate(self) -> float:
        return sum(mutant.killed for mutant in self.mutants) / max(len(self.mutants), 1)

    @property
    def green(self) -> bool:
        return self.kill_rate >= LEAST_KILL_RATE and not (self.killed_nothing or self.problems)


def summary(report: PowerReport, width: int) -> Page:
    page = Page()
    survivors = [mutant for mutant in report.mutants if not mutant.killed]
    if survivors:
        page.heading("Survivors", "yellow")
    for mutant in survivors:
        page.paragraph(f"{mutant.claim}: {mutant.change}: {mutant.verdict}", 2, width)
        page.paragraph(mutant.summary, 6, width, "dim")
    undecided = [id for id, v in report.not_mutated.items() if v in ("error", "inconclusive")]
    for heading, colour, text in (
        ("Not mutated, because they have no verdict", "yellow", ", ".join(undecided)),
        ("Passing claims that killed no mutant", "red", ", ".join(report.killed_nothing)),
        ("The measurement is incomplete", "red", "\n".join(report.problems)),
    ):
        if text:
            page.heading(heading, colour)
            page.paragraph(text, 2, width)
    claims = count(len({mutant.claim for mutant in report.mutants}), "passing claim")
    killed = len(report.mutants) - len(survivors)
    page.heading(
        f"Killed {killed} of {count(len(report.mutants), 'mutant')} of {claims}: "
        f"{report.kill_rate:.1%}, where {LEAST_KILL_RATE:.0%} is required "
        f"({report.profile} profile, seed {report.seed}).",
        "green" if report.green else "red",
    )
    return page
