"""Turning settings into dataclasses, with mistakes named by their place."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from factcheck.errors import FactcheckError
from factcheck.files import read_text

T = TypeVar("T")
Keys = Sequence[str | int]


def validated(kind: type[T], settings: Any, source: str | Path) -> T:
    """`source` is the YAML or JSON file that the settings came from, or a name for them."""
    try:
        return TypeAdapter(kind).validate_python(settings, extra="forbid")
    except ValidationError as error:
        first = error.errors()[0]
        problem = {
            "unexpected_keyword_argument": "no such setting",
            "missing": "missing",
            "dataclass_type": "should be a mapping of settings",
        }.get(first["type"], first["msg"].removeprefix("Value error, ").removeprefix("Input "))
        raise mistake(source, first["loc"], problem) from None


def mistake(source: str | Path, keys: Keys, problem: str) -> FactcheckError:
    place = f"{source}:{_line(source, keys)}" if isinstance(source, Path) else source
    names = ".".join(key for key in keys if isinstance(key, str))
    return FactcheckError(": ".join(filter(None, [place, names, problem])))


def _line(path: Path, keys: Keys) -> int:
    from ruamel.yaml import YAML, MappingNode, SequenceNode

    node = found = YAML(typ="safe", pure=True).compose(read_text(path))
    for key in keys:
        if isinstance(node, MappingNode):
            found, node = next((pair for pair in node.value if pair[0].value == str(key)), (found, None))
        elif isinstance(node, SequenceNode):
            named = (item for place, item in enumerate(node.value) if key in (place, item.value))
            found = node = next(named, found)
    return found.start_mark.line + 1 if found else 1
