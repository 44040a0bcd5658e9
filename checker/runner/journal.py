"""Results saved one by one, so that an interrupted run can resume."""

import hashlib
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

import checker
from checker.claims.discovery import Source
from checker.claims.importing import files_under
from checker.claims.plots import Picture
from checker.claims.run import Run
from checker.report.storage import FORMAT, encode, write_atomically, writing
from checker.runner.schedule import Decision, Finished


class _Line(msgspec.Struct, omit_defaults=True):
    decision: Decision | None = None
    picture: Picture | None = None


class Journal:
    """A line that names the code and the settings, then a line for each result."""

    def __init__(self, path: Path, source: Source, run: Run, *, resume: bool) -> None:
        self._path = path
        self.kept: list[Decision | Picture] = []
        self.outdated = False
        """Whether an interrupted run was found, of other code or settings."""
        header = encode({"format": FORMAT, "run": run, "code": fingerprint(source)})
        lines = path.read_bytes().splitlines() if resume and path.is_file() else []
        intact = [header]
        if lines[:1] != intact:
            self.outdated, lines = len(lines) > 1, []
        for text in lines[1:]:
            with suppress(ValueError):  # A line that was cut short is computed again.
                line = msgspec.json.decode(text, type=_Line)
                if finished := line.decision or line.picture:
                    self.kept.append(finished)
                    intact.append(text)
        write_atomically(path, b"\n".join(intact) + b"\n")

    def add(self, finished: Finished) -> None:
        """Errors are left out: they may be the machine's fault, and deserve another try."""
        if isinstance(finished, Picture):
            line = _Line(picture=finished)
        elif isinstance(finished, Decision) and finished.result.verdict != "error":
            line = _Line(decision=finished)
        else:
            return
        with writing(self._path), self._path.open("ab") as file:
            file.write(encode(line) + b"\n")

    def discard(self) -> None:
        self._path.unlink(missing_ok=True)


def fingerprint(source: Source) -> str:
    """Changes with the claims, the checker, the user's own modules and any library's version."""
    files = {*source.files(), *files_under(Path(checker.__file__).parent)}
    installed = (sys.prefix, sys.base_prefix)
    for module in list(sys.modules.values()):
        name = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(name, str) and not name.startswith(installed):
            files.add(Path(name))
    libraries = sorted({f.name for folder in sys.path for f in Path(folder).glob("*.dist-info")})
    digest = hashlib.sha256(repr((sys.version, libraries, source.command())).encode())
    for path in sorted({file.resolve() for file in files}):
        with suppress(OSError), path.open("rb") as file:
            digest.update(bytes(path) + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
