"""A table made ready for linking, once, for any number of statements."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from factcheck.language.cues import words_of
from factcheck.language.periods import MONTHS
from factcheck.linking.calendar import Calendar, joined_dates
from factcheck.linking.cell_index import MAX_INDEXED, CellIndex, LongColumn, text_cells
from factcheck.linking.column_measures import column_measures, header_scale
from factcheck.linking.headers import Headers
from factcheck.linking.labels import Labels
from factcheck.linking.measure import Measure
from factcheck.linking.rowsets import RowSet, from_mask
from factcheck.tables.table import Column, Table

T = TypeVar("T")
_REMEMBERED_CELLS = 20_000_000


class Sheet:
    def __init__(self, table: Table) -> None:
        self.columns, self.row_numbers = table.columns, table.row_numbers
        self.size = len(table)
        self.everything: RowSet = (1 << self.size) - 1
        self.body: RowSet = self.everything & ~from_mask(table.totals)  # every row but the totals
        self.headers = Headers([column.name for column in self.columns])
        self.measures = [m for index, column in enumerate(self.columns) for m in column_measures(index, column)]
        if joined := joined_dates(self.measures):
            self.measures = [m for m in self.measures if m.kind != "date" or m.columns[0] not in joined.columns]
            self.measures.append(joined)
        if self.columns[0].kind == "text":  # "Visitors (thousands)" heads the names, and years head the figures
            for measure in (m for m, (rest, _) in self.dated_headers.items() if not rest and m.scale == 1):
                measure.scale = header_scale(self.columns[0].name)
        self.calendars = [Calendar(measure) for measure in self.measures if measure.kind == "date"]
        self.order = Measure("the row's position", np.arange(1.0, self.size + 1), (), "order", "order")
        long = {i for i, c in enumerate(self.columns) if c.kind in ("text", "duration") and len(c.values) > MAX_INDEXED}
        self.long_columns = [LongColumn(index, self.columns[index]) for index in sorted(long)]
        self.cells = CellIndex(
            c for i, column in enumerate(self.columns) if i not in long for c in text_cells(i, column)
        )
        self.labels = Labels(self.columns)
        self._derived: dict[object, Any] = {}

    def remember(self, key: object, work_out: Callable[[], T]) -> T:
        """Keep an array that was worked out for one statement for the next, within a bound on memory."""
        if key not in self._derived:
            if len(self._derived) > _REMEMBERED_CELLS // max(self.size, 50_000):
                self._derived.clear()
            self._derived[key] = work_out()
        return self._derived[key]

    def rows_with(self, column: int, values: Sequence[int]) -> RowSet:
        wanted = np.zeros(len(self.columns[column].values), np.bool_)
        wanted[values] = True
        return from_mask(wanted[self.columns[column].codes])

    def row_name(self, row: int) -> str:
        """The row's number, with the cell that names it if one column names every row."""
        label = self._names.text(row).strip() if self._names else ""
        return f"row {self.row_numbers[row]}" + (f", {label}" if 0 < len(label) <= 40 else "")

    @cached_property
    def _names(self) -> Column | None:
        return next((c for c in self.columns if c.kind in ("text", "date") and len(c.values) == self.size), None)

    @cached_property
    def clock(self) -> Measure | None:
        """The measure that orders the rows in time."""
        times = [m for m in self.measures if m.is_time and m.extent.low < m.extent.high]
        named = words_of("time_header")
        return min(
            times,
            key=lambda m: (m.kind != "date", named.isdisjoint(self.headers.words[m.columns[0]]), len(m.name), m.name),
            default=None,
        )

    @cached_property
    def dated_headers(self) -> dict[Measure, tuple[tuple[str, ...], int]]:
        """For each column headed by a year, quarter or month: the rest of its header, and a number that orders it."""
        dated = {}
        for measure in self.measures:
            words = self.headers.words[measure.columns[0]]
            years = [word for word in words if word.isdecimal() and 1000 <= int(word) <= 2100]
            years = years[:1] or [f"20{word:0>2}" for word in words if word.isdecimal() and "fy" in words][:1]
            months = [word for word in words if word in MONTHS or ("q" in words and word in "1234")]
            if (years or months) and measure.part in ("whole", "first"):
                when = sum(100 * int(year) for year in years) + sum(MONTHS.get(m) or int(m) for m in months)
                dated[measure] = (tuple(word for word in words if word not in months and not word.isdecimal()), when)
        return dated

    def siblings(self, measure: Measure) -> list[Measure]:
        """The columns that a wide table offers as this one's alternatives, in time order if they have one."""
        dated = self.dated_headers
        if measure in dated:
            return sorted((m for m in dated if dated[m][0] == dated[measure][0]), key=lambda m: dated[m][1])
        words = self.headers.words
        alike = [
            m
            for m in self.measures
            if (m.kind, m.part, m.is_flag) == (measure.kind, measure.part, measure.is_flag)
            and words_of("sum").isdisjoint(words[m.columns[0]])
        ]
        own = set(words[measure.columns[0]])
        named_alike = [m for m in alike if own.intersection(words[m.columns[0]])]
        return named_alike if len(named_alike) > 2 else alike


_SHEETS: WeakKeyDictionary[Table, Sheet] = WeakKeyDictionary()


def sheet_of(table: Table) -> Sheet:
    if table not in _SHEETS:
        _SHEETS[table] = Sheet(table)
    return _SHEETS[table]
