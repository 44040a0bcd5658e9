"""The accepted verdicts, one line for each claim."""

import json
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec import Struct

from checker.claims.catalogue import reading_order
from checker.claims.result import Evidence, Kind, Resolution, Result, Verdict
from checker.report.model import Report
from checker.report.storage import FORMAT, read, write_atomically


class Entry(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    verdict: Verdict
    evidence: Evidence | None = None
    resolution: Resolution | None = None

    @classmethod
    def of(cls, result: Result) -> Self:
        resolution = result.resolution
        if resolution:
            resolution = Resolution(float(f"{resolution.value:.3g}"), resolution.unit)
        return cls(result.kind, result.verdict, result.evidence, resolution)


class Baseline(Struct, frozen=True):
    profile: str
    claims: dict[str, Entry]

    @classmethod
    def of(cls, report: Report) -> Self:
        return cls(report.profile, {result.id: Entry.of(result) for result in report.claims})


def read_baseline(path: Path) -> Baseline:
    """Read a baseline, or take a report as one."""
    stored = read_report_or_baseline(path)
    return Baseline.of(stored) if isinstance(stored, Report) else stored


def read_report_or_baseline(path: Path) -> Report | Baseline:
    path = path / "report.json" if path.is_dir() else path
    if "seed" in read(path, dict[str, Any], "baseline or report"):
        return read(path, Report, "report")
    return read(path, Baseline, "baseline")


def write_baseline(path: Path, baseline: Baseline) -> None:
    lines = ",\n".join(
        f"  {json.dumps(id)}: {json.dumps(msgspec.to_builtins(baseline.claims[id]))}"
        for id in sorted(baseline.claims, key=reading_order)
    )
    head = f'"format": {FORMAT}, "profile": {json.dumps(baseline.profile)}'
    write_atomically(path, f'{{{head}, "claims": {{\n{lines}\n}}}}\n'.encode())
