"""Results saved one by one, so that an interrupted run can resume."""

import hashlib
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

import msgspec

import checker
from checker.claims.discovery import Source
from checker.claims.importing import files_under
from checker.claims.plots import Picture
from checker.claims.run import Run
from checker.report.storage import FORMAT, decode, encode, write_atomically, writing
from checker.runner.schedule import Decision, Finished


class _Line(msgspec.Struct, omit_defaults=True):
    key: str
    decision: Decision | None = None
    picture: Picture | None = None


class Journal:
    """A line for each result, with a key that stands for the code and the settings behind it."""

    def __init__(self, path: Path, source: Source, run: Run, *, resume: bool) -> None:
        self._path = path
        self.kept: list[Decision | Picture] = []
        self.outdated = False
        """Whether an interrupted run was found, of other code or settings."""
        self._key = hashlib.sha256(encode((FORMAT, run, fingerprint(source)))).hexdigest()
        with writing(path):
            lines = path.read_bytes().splitlines() if resume and path.is_file() else []
        intact = []
        for text in lines:
            with suppress(ValueError):  # A line that was cut short is computed again.
                line = decode(text, _Line)
                self.outdated |= line.key != self._key
                if line.key == self._key and (finished := line.decision or line.picture):
                    self.kept.append(finished)
                    intact.append(text + b"\n")
        write_atomically(path, b"".join(intact))

    def add(self, finished: Finished) -> None:
        """Errors are left out: they may be the machine's fault, and deserve another try."""
        if isinstance(finished, Picture):
            line = _Line(self._key, picture=finished)
        elif isinstance(finished, Decision) and finished.result.verdict != "error":
            line = _Line(self._key, decision=finished)
        else:
            return
        with writing(self._path), self._path.open("ab") as file:
            file.write(encode(line) + b"\n")

    def discard(self) -> None:
        self._path.unlink(missing_ok=True)


def fingerprint(source: Source) -> str:
    """Changes with the claims, the checker, the user's own modules and any library's version."""
    files = {*source.files(), *files_under(Path(checker.__file__).parent), *_local_modules()}
    libraries = sorted({f.name for folder in sys.path for f in Path(folder).glob("*.dist-info")})
    digest = hashlib.sha256(repr((sys.version, libraries, source.command())).encode())
    for path in sorted({file.resolve() for file in files}):
        with suppress(OSError), path.open("rb") as file:
            digest.update(bytes(path) + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _local_modules() -> list[Path]:
    names = (getattr(each, "__dict__", {}).get("__file__") for each in list(sys.modules.values()))
    installed = tuple(sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib"))
    return [Path(n) for n in names if isinstance(n, str) and not n.startswith(installed)]
