"""A refutation as plain data, which `ridgecheck replay` checks again."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from checker.claims.result import Witness
from checker.report.model import Report
from checker.report.storage import FORMAT, write_json, writing


class Certificate(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    claim: str
    seed: int
    profile: str
    claims: tuple[str, ...] = ()
    """The paths given to --claims, or the file of a solver."""
    command: tuple[str, ...] = ("run",)
    """The words after `ridgecheck` that name the source of the claim."""
    witness: Witness


def certificate_path(out: Path, id: str) -> Path:
    return out / "certificates" / f"{id}.json"


def write_certificates(report: Report, out: Path, claims: Sequence[Path]) -> None:
    """Save each refutation, and drop the certificate of a claim that now holds."""
    for result in report.claims:
        path = certificate_path(out, result.id)
        if result.verdict == "refuted" and result.counterexample:
            certificate = Certificate(
                claim=result.id,
                seed=report.seed,
                profile=report.profile,
                claims=tuple(str(file.resolve()) for file in claims),
                command=report.command,
                witness=result.counterexample,
            )
            write_json(path, certificate)
        elif result.verdict in ("proved", "supported"):
            with writing(path):
                path.unlink(missing_ok=True)
