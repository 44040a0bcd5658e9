"""Reads and writes the stored formats. A file is replaced whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from checker.claims.errors import UsageError

FORMAT = 1
Stored = TypeVar("Stored")


class _Versioned(msgspec.Struct):
    format: int


def encode(value: Any) -> bytes:
    return msgspec.json.encode(value, enc_hook=_from_numpy)


def storable(value: Stored) -> Stored:
    """The value as it will be read back, or an error now if it could not be."""
    return msgspec.json.decode(encode(value), type=type(value))


def read(path: Path, model: type[Stored], name: str) -> Stored:
    """`name` is what the file should be, for messages."""
    try:
        text = path.read_text("utf-8-sig")
        format = msgspec.json.decode(text, type=_Versioned).format
        if format == FORMAT:
            return msgspec.json.decode(text, type=model)
    except OSError as error:
        raise UsageError(f"Cannot read the {name} {path}: {error.strerror}.") from error
    except (ValueError, RecursionError, UsageError) as error:
        raise UsageError(
            f"{path} is damaged or is not a {name}: {str(error).rstrip('.')}. Restore it, or "
            "write it anew."
        ) from error
    remedy = "Upgrade ridgecheck" if format > FORMAT else "Write it anew"
    raise UsageError(
        f"{path} has format {format}, and this ridgecheck reads format {FORMAT}. {remedy}."
    )


def write_json(path: Path, value: Any) -> None:
    write_atomically(path, msgspec.json.format(encode(value), indent=1) + b"\n")


def write_atomically(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(
            f"Cannot write {path}: {error.strerror}. Make room, or choose a folder that can be "
            "written, and repeat the command."
        ) from error


def _from_numpy(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise NotImplementedError(f"A {type(value).__name__} cannot be stored.")
    return value.tolist()
