"""Reading settings and stored formats, and writing output that is whole or absent."""

import io
import json
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from factcheck.errors import FactcheckError

Inputs = Iterable[str | Path | None]


def as_text(file: io.BufferedReader, errors: str = "strict") -> io.TextIOWrapper:
    """UTF-8, or the UTF-16 that PowerShell and Notepad write, told apart as JSON and YAML prescribe."""
    return io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), errors)


def read_text(path: Path) -> str:
    try:
        with as_text(path.open("rb")) as file:
            return file.read()
    except OSError as error:
        raise FactcheckError(f"{path}: {error.strerror}") from None
    except UnicodeError:
        raise FactcheckError(f"{path}: not UTF-8 text; save it as UTF-8") from None


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise FactcheckError(f"{path}:{error.lineno}: not valid JSON: {error.msg}") from None


def read_yaml(path: Path) -> Any:
    """Read YAML 1.2, where `no` and `on` are words, `2e-5` is a number and a repeated key is a mistake."""
    from ruamel.yaml import YAML, YAMLError

    try:
        return YAML(typ="safe", pure=True).load(read_text(path))
    except (YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{path}:{mark.line + 1}" if mark else path
        problem = getattr(error, "problem", None) or str(error)
        raise FactcheckError(f"{place}: not valid YAML: {problem.splitlines()[0]}") from None


def check_version(stored: Any, newest: int, path: Path) -> None:
    """Refuse a stored format that has no `version`, or one that this release cannot read."""
    version = stored.get("version") if isinstance(stored, Mapping) else None
    if not isinstance(version, int):
        raise FactcheckError(f"{path}: `version` must be a whole number, such as {newest}")
    if version > newest:
        raise FactcheckError(f"{path}: format version {version} is newer than {newest}; upgrade factcheck to read it")


def read_versioned(path: Path, newest: int) -> dict[str, Any]:
    stored = read_json(path)
    check_version(stored, newest, path)
    return stored


def refuse_to_replace(output: Path, inputs: Inputs) -> None:
    """Raise if writing `output` would destroy one of `inputs`, under whatever name it is reached."""
    if not os.path.exists(output):  # noqa: PTH110 - unlike Path.exists, it accepts any text
        return
    names = ("/dev/stdin" if str(source) == "-" else str(source) for source in inputs if source)
    for source in map(Path, filter(os.path.exists, names)):
        holds_it = output.resolve() in source.resolve().parents
        part_of_it = output.is_file() and source.resolve() in output.resolve().parents
        if output.samefile(source) or holds_it or part_of_it:
            raise FactcheckError(
                f"{output}: writing here would replace the input {source}, or part of it; choose another name"
            )


@contextmanager
def atomic_file(output: Path, inputs: Inputs = ()) -> Iterator[Path]:
    """Yield a path to write, which becomes `output` only if the block ends well."""
    if output.is_dir():
        raise FactcheckError(f"{output}: is a folder; name a file to write")
    if output.exists() and not output.is_file():  # a device or a named pipe cannot be swapped
        yield output
        return
    with _draft(output, inputs) as (draft, target):
        draft.touch()
        if target.exists():
            shutil.copymode(target, draft)
        yield draft
        draft.replace(target)


@contextmanager
def atomic_folder(output: Path, inputs: Inputs = (), *, marker: str) -> Iterator[Path]:
    """Yield an empty folder to fill, which becomes `output` only if the block ends well.

    An existing folder is replaced only if it is empty or holds `marker`, the file that shows it is one of ours.
    """
    if output.exists() and not (output / marker).is_file() and (not output.is_dir() or any(output.iterdir())):
        raise FactcheckError(f"{output}: exists and holds something else; choose a new name")
    with _draft(output, inputs) as (draft, target):
        draft.mkdir()
        yield draft
        previous = draft.with_name(f"{draft.name}.previous")
        if target.exists():
            target.replace(previous)
        draft.replace(target)
        shutil.rmtree(previous, ignore_errors=True)


def write_text(output: Path, text: str, inputs: Inputs = ()) -> None:
    with atomic_file(output, inputs) as draft:
        draft.write_text(text, encoding="utf-8", errors="backslashreplace")


@contextmanager
def _draft(output: Path, inputs: Inputs) -> Iterator[tuple[Path, Path]]:
    """Yield an unused name beside the output, and the output's real path; remove what is left under that name."""
    refuse_to_replace(output, inputs)
    target = output.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise FactcheckError(f"{output}: no permission to write here")
    draft = target.with_name(f".draft-{os.urandom(6).hex()}{target.suffix}")
    try:
        yield draft, target
    finally:
        if draft.is_dir():
            shutil.rmtree(draft)
        draft.unlink(missing_ok=True)
