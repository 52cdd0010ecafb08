"""Cells to typed columns. What one column shows of the table's dates and decimals settles the others."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from factcheck.tables.grid import Grid, clean
from factcheck.tables.infer import Parsed, blank_texts, is_missing, parse_column
from factcheck.tables.options import ReadOptions
from factcheck.tables.table import Column

if TYPE_CHECKING:
    from factcheck.tables.bulk import BulkCells


class Cells:
    """A column's cells: each distinct text once, and each row's index into them."""

    def __init__(self, cells: Sequence[str]) -> None:
        index: dict[str, int] = {}
        code_of = {cell: index.setdefault(clean(cell), len(index)) for cell in dict.fromkeys(cells)}
        self.values = list(index)
        self.codes = np.fromiter(map(code_of.__getitem__, cells), np.int32, len(cells))

    def parse(self, name: str, options: ReadOptions) -> list[Parsed]:
        return parse_column(name, self.values, np.bincount(self.codes).tolist(), options)

    def blank(self, as_text: bool) -> NDArray[np.bool_]:
        is_blank = blank_texts(self.values).__contains__ if as_text else is_missing
        return np.fromiter(map(is_blank, self.values), bool, len(self.values))


def build_columns(
    names: list[str], cells: "Sequence[Cells | BulkCells]", grid: Grid, options: ReadOptions
) -> tuple[tuple[Column, ...], ReadOptions]:
    """The columns, and the options with the decimal mark and the date order that the cells showed."""
    ways = [column.parse(name, options) for name, column in zip(names, cells, strict=True)]
    settled = [found[0] for found in ways if len(found) == 1]
    marks = {parsed.decimal for parsed in settled if parsed.decimal}
    orders = {parsed.date_order for parsed in settled if parsed.date_order}
    if not marks and grid.delimiter != ";":
        marks = {"point"}
    elif "comma" in marks and (grid.typed or grid.delimiter == ","):  # here it is too unusual to settle other columns
        marks = set()
    shown = replace(
        options,
        decimal=options.decimal or (marks.pop() if len(marks) == 1 else None),
        date_order=options.date_order or (orders.pop() if len(orders) == 1 else None),
    )
    columns = []
    for name, column, found in zip(names, cells, ways, strict=True):
        blank = column.blank(as_text=not found)[column.codes]
        if found:
            parsed = _choose(name, column.values, found, shown)
            numbers = np.asarray(parsed.numbers, dtype=float)[column.codes]
            columns.append(
                Column(name, parsed.kind, column.values, column.codes, blank, numbers, parsed.doubt, parsed.unit)
            )
        else:
            columns.append(Column(name, "text", column.values, column.codes, blank, np.full(len(blank), np.nan)))
    return tuple(columns), shown


def _choose(name: str, values: Sequence[str], found: list[Parsed], shown: ReadOptions) -> Parsed:
    if len(found) == 1:
        return found[0]
    for parsed in found:
        if (parsed.decimal and parsed.decimal == shown.decimal) or (
            parsed.date_order and parsed.date_order == shown.date_order
        ):
            return parsed
    differs = np.ptp(np.nan_to_num([parsed.numbers for parsed in found]), axis=0) > 0
    flag = "--date-order" if found[0].date_order else "--decimal"
    choices = " or ".join(f"{flag} {parsed.date_order or parsed.decimal}" for parsed in found)
    return replace(found[0], doubt=f"{values[int(differs.argmax())]} in {name} is ambiguous; give {choices}")
