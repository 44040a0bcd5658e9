"""Phrases that the engines share."""

from collections import Counter
from typing import Any

from checker.claims.result import Outcome, Resolution


def percent(fraction: float) -> str:
    return str(Resolution(abs(fraction)))


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def inconclusive(summary: str, **details: Any) -> Outcome:
    return Outcome(verdict="inconclusive", evidence=None, summary=summary, **details)


def never_met(unmet: Counter[str], met: int = 0) -> Outcome:
    blame = f" Most break “{unmet.most_common(1)[0][0]}”." if unmet else ""
    return inconclusive(
        f"{met} of {count(met + unmet.total(), 'instance')} met the hypotheses.{blame} "
        "Make the strategies in given build valid instances directly."
    )
