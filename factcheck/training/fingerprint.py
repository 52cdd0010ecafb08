"""Digests of data and of code, which tell whether something computed from them still holds."""

import ast
import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from factcheck.errors import FactcheckError

_ROOT = Path(__file__).parent.parent.parent


def digest(parts: Iterable[object]) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="backslashreplace")).hexdigest()[:24]


def file_digest(path: Path) -> str:
    try:
        if path.exists() and not path.is_file():
            raise FactcheckError(f"{path}: not a file")
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise FactcheckError(f"{path}: {error.strerror}") from None


@cache
def code_digest(*modules: str) -> str:
    """Covers these modules, the factcheck modules that they import, and the data files beside any of them."""
    sources: set[Path] = set()
    pending = list(modules)
    while pending:
        base = _ROOT.joinpath(*pending.pop().split("."))
        path = base / "__init__.py" if base.is_dir() else base.with_suffix(".py")
        if path.is_file() and path not in sources:
            sources.add(path)
            pending += [name for name in _imports(path) if name.startswith("factcheck.")]
    data = {path for folder in {source.parent for source in sources} for path in folder.glob("[!.]*.*")}
    return digest(
        map(file_digest, sorted(sources | {path for path in data if path.suffix != ".py" and path.is_file()}))
    )


def _imports(path: Path) -> Iterable[str]:
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
