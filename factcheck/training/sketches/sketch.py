"""Reads a file of sketches. data/sketches/README.md describes the format."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from factcheck.errors import FactcheckError

STYLES = 3  # of headers
_EITHER = re.compile(r"\[([^][]*)\]")
_TABLE = re.compile(r"TABLE (\w+)(?: (\d+))?")
_COLUMN = re.compile(r"([a-z]+)(\*?) (.+?) = (.+)")


@dataclass(frozen=True)
class ColumnSketch:
    name: str  # in formulas and slots
    is_key: bool
    headers: list[str]  # one for each style of file
    content: str

    def header(self, style: int) -> str:
        return self.headers[style % len(self.headers)]


@dataclass(frozen=True)
class ClaimSketch:
    sentence: str
    formula: str
    place: str

    def variant(self, way: int) -> tuple[str, str]:
        """The sentence and the formula, with the same choice made in all their brackets."""

        def choose(either: re.Match[str]) -> str:
            options = either[1].split("|")
            return options[way % len(options)]

        return _EITHER.sub(choose, self.sentence), _EITHER.sub(choose, self.formula)


@dataclass(frozen=True)
class Sketch:
    name: str
    rows: int  # of a table with no key
    place: str
    columns: list[ColumnSketch] = field(default_factory=list)
    claims: list[ClaimSketch] = field(default_factory=list)


def read_sketches(path: Path) -> list[Sketch]:
    sketches: list[Sketch] = []
    for number, line in enumerate(map(str.strip, path.read_text("utf-8").splitlines()), 1):
        place = f"{path}:{number}"
        if table := _TABLE.fullmatch(line):
            sketches.append(Sketch(f"{path.stem}_{table[1]}", int(table[2] or 60), place))
        elif sketches and " :: " in line:
            sentence, formula = line.split(" :: ", 1)
            sketches[-1].claims.append(ClaimSketch(sentence, formula, place))
        elif sketches and (column := _COLUMN.fullmatch(line)):
            headers = [header.strip() for header in column[3].split("|")]
            sketches[-1].columns.append(ColumnSketch(column[1], bool(column[2]), headers, column[4]))
        elif line:
            raise FactcheckError(f"{place}: not a TABLE line, a column or a claim")
    return sketches
