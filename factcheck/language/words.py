"""The word lists beside this file."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml


@cache
def word_list(name: str) -> dict[str, Any]:
    return yaml.load(files(__package__).joinpath(f"{name}.yaml").read_text("utf-8"), yaml.CSafeLoader)


def entries(line: str) -> list[str]:
    return [entry.strip() for entry in line.split(",")]
