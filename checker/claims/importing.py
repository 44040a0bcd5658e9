"""Imports the user's files, wherever they lie and whatever they are called."""

import os
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from checker.claims.errors import ClaimError

# A certificate names the module of each dataclass, so the name must survive a move of the folder.
_PRIVATE_PACKAGE = "ridgecheck_claims"
_SKIPPED_FOLDERS = {"__pycache__", "node_modules", "site-packages", "build"}


def import_files(files: Sequence[Path]) -> list[ModuleType]:
    """Import files, given by absolute path, so that sibling and relative imports both work."""
    for name in [name for name in sys.modules if name.startswith(_PRIVATE_PACKAGE)]:
        del sys.modules[name]
    invalidate_caches()
    # Cached bytecode would hide an edit that keeps a file's length and falls in the same second.
    caching, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    packages: dict[Path, str] = {}
    modules = []
    try:
        for file in files:
            folder = home(file)
            _make_importable(file.parent)
            with reported(file):
                if folder not in packages:
                    packages[folder] = _package(folder, f"{_PRIVATE_PACKAGE}{len(packages) or ''}")
                modules.append(_import(module_name(packages[folder], folder, file), file))
    finally:
        sys.dont_write_bytecode = caching
    return modules


@contextmanager
def reported(file: Path) -> Iterator[None]:
    """Turn whatever goes wrong while a file is imported into a message with its line."""
    try:
        yield
    except SyntaxError as error:
        raise ClaimError(
            f"{error.filename or file}:{error.lineno or 1}: {error.msg}. Correct the syntax of "
            f"this line:\n    {(error.text or '').strip()}"
        ) from error
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename).is_relative_to(home(file))]
        where = f"{own[-1].filename}:{own[-1].lineno}" if own else str(file)
        if isinstance(error, ClaimError):
            located = str(error).startswith(str(home(file)))
            raise ClaimError(str(error) if located else f"{where}: {error}") from error
        remedy = (
            "Correct the import, or install it" if isinstance(error, ImportError) else "Mend it"
        )
        raise ClaimError(
            f"{where}: {type(error).__name__}: {str(error).rstrip('.')}. {remedy}: this line runs "
            f"when the claims are loaded.\n    {own[-1].line if own else ''}".rstrip()
        ) from error


def home(path: Path) -> Path:
    """The outermost package around a path, or else its folder."""
    folder = path if path.is_dir() else path.parent
    while _is_package(folder) and _is_package(folder.parent) and folder != folder.parent:
        folder = folder.parent
    return folder


def module_name(package: str, folder: Path, file: Path) -> str:
    *parents, stem = file.relative_to(folder).parts or ("__init__.py",)
    leaf = [] if stem == "__init__.py" else [stem.removesuffix(".py").replace(".", "_")]
    return ".".join([package, *parents, *leaf])


def files_under(path: Path) -> list[Path]:
    """Without hidden files, caches, virtual environments and the output of runs."""
    if path.is_file():
        return [path]
    found = []
    for folder, folders, names in os.walk(path):
        output = "report.json" in names or any(name.endswith(".journal") for name in names)
        if "pyvenv.cfg" in names:
            folders.clear()
            continue
        skipped = _SKIPPED_FOLDERS | ({"certificates", "snippets"} if output else set())
        folders[:] = [name for name in folders if name[0] != "." and name not in skipped]
        found += [
            Path(folder, name)
            for name in names
            if name[0] != "." and (name.endswith(".py") or not output)
        ]
    return sorted(filter(Path.is_file, found))


def neighbours(folder: Path) -> list[Path]:
    """The modules and packages that a file in this folder can import as its siblings."""
    found = [file for file in folder.glob("*.py") if file.is_file()]
    for package in filter(_is_package, folder.iterdir()):
        found += [file for file in files_under(package) if file.suffix == ".py"]
    return found


def _is_package(folder: Path) -> bool:
    return os.path.isfile(folder / "__init__.py")  # noqa: PTH113 (Path raises if unreadable)


def _make_importable(folder: Path) -> None:
    # At the end, so that a file named statistics.py does not replace the standard library's.
    if str(folder) not in sys.path:
        sys.path.append(str(folder))


def _package(folder: Path, private_name: str) -> str:
    """The folder's own name if that imports it, and otherwise the private name."""
    _make_importable(folder)
    _make_importable(folder.parent)
    namesake = find_spec(folder.name) if folder.name.isidentifier() else None
    places = namesake.submodule_search_locations if namesake else None
    if _is_package(folder) and places and Path(next(iter(places))).resolve() == folder:
        return folder.name
    if folder.name == "properties" and places and str(folder) not in places:
        # The built-in papers have this name too. `properties.x` then finds both them and x.
        import_module("properties").__path__.append(str(folder))
    if _is_package(folder):
        _execute(private_name, folder / "__init__.py")
    else:
        spec = ModuleSpec(private_name, None, is_package=True)
        spec.submodule_search_locations = [str(folder)]
        sys.modules[private_name] = module_from_spec(spec)
    return private_name


def _import(name: str, file: Path) -> ModuleType:
    if "." not in file.stem:
        return import_module(name)
    import_module(name.rpartition(".")[0])
    return _execute(name, file)  # No import statement can name lemma-3.1.py.


def _execute(name: str, file: Path) -> ModuleType:
    spec = spec_from_file_location(name, file)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
