"""A table as typed columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from factcheck.tables.options import ReadOptions

Kind = Literal["text", "number", "money", "percent", "date", "duration", "boolean"]
Role = Literal["title", "note", "repeated header", "other table"]


@dataclass(frozen=True, eq=False)
class Column:
    """One column. Each distinct text is stored once; the arrays have an entry for each row."""

    name: str
    kind: Kind
    values: Sequence[str]  # the distinct cell texts
    codes: NDArray[np.integer]  # each row's index into `values`
    blank: NDArray[np.bool_]
    # NaN where a cell has no number. "12%" is 12, a duration is in seconds, a boolean is 0 or 1, and a date is
    # year * 10000 + month * 100 + day, with 0 for any part that the cell leaves out.
    numbers: NDArray[np.float64]
    doubt: str | None = None  # why the cells could be read another way, and the option that settles it
    unit: str = ""  # what the cells write beside their numbers, in lower case: "%", "$", "km"

    def text(self, row: int) -> str:
        return self.values[self.codes[row]]

    def take(self, rows: NDArray[np.integer]) -> "Column":
        used, codes = np.unique(self.codes[rows], return_inverse=True)
        values = [self.values[code] for code in used.tolist()]
        return replace(self, values=values, codes=codes, blank=self.blank[rows], numbers=self.numbers[rows])


@dataclass(frozen=True)
class Aside:
    """A part of the source that is not this table's data."""

    role: Role
    text: str


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    row_numbers: NDArray[np.integer]  # each row's place among the source's data rows, from 1
    totals: NDArray[np.bool_]  # rows that sum up the others
    caption: str = ""
    partial: bool = False  # rows were pruned away, so the table cannot settle a claim about all of them
    dropped_columns: tuple[str, ...] = ()  # the names of those pruned away
    aside: tuple[Aside, ...] = ()
    name: str = ""  # of its sheet, or its place among a file's several tables
    read_as: ReadOptions = ReadOptions()  # what the reader was told or worked out

    def __len__(self) -> int:
        return len(self.row_numbers)
