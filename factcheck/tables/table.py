"""A table as typed columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Kind = Literal["text", "number", "money", "percent", "date", "duration", "boolean"]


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


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    row_numbers: NDArray[np.integer]  # each row's place among the source's data rows, from 1
    totals: NDArray[np.bool_]  # rows that sum up the others
    caption: str = ""
    partial: bool = False  # rows were pruned away, so the table cannot settle a claim about all of them

    def __len__(self) -> int:
        return len(self.row_numbers)
