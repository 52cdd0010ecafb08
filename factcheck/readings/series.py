"""Labelled numbers, to rank or to follow over time: one for each row, each group or each column."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from factcheck.linking.measure import Measure, Numbers
from factcheck.linking.rowsets import RowSet, from_indices, from_mask, indices
from factcheck.readings import wording
from factcheck.readings.conditions import Rows
from factcheck.readings.grouping import Grouping
from factcheck.readings.node import Node, Parts

Items = NDArray[np.intp]  # places in a series


class Series(Node):
    scope: Rows
    measure: Measure | None
    values: Numbers  # no NaN

    def name(self) -> str:
        raise NotImplementedError

    def label(self, item: int) -> str:
        raise NotImplementedError

    def items_of(self, subject: Rows | Measure) -> Items:
        raise NotImplementedError

    def rows_of(self, items: Items) -> RowSet:
        raise NotImplementedError

    def shown(self, item: int) -> str:
        return wording.amount(self.values[item], self.measure) if self.measure else wording.number(self.values[item])


@dataclass(eq=False)
class ByRow(Series):
    scope: Rows
    measure: Measure

    form = "by row"

    @property
    def parts(self) -> Parts:
        return [("scope", self.scope), ("", self.measure)]

    @cached_property
    def _rows(self) -> Items:
        return indices(self.scope.rows & self.measure.known)

    @cached_property
    def values(self) -> Numbers:  # type: ignore[override]
        return self.measure.values[self._rows]

    def name(self) -> str:
        return f"{wording.bare(self.measure.name)}{self.scope.where()}"

    def label(self, item: int) -> str:
        return self.scope.sheet.row_name(int(self._rows[item]))

    def items_of(self, subject: Rows | Measure) -> Items:
        assert isinstance(subject, Rows)
        return self._rows.searchsorted(indices(subject.rows & self.scope.rows & self.measure.known))

    def rows_of(self, items: Items) -> RowSet:
        return from_indices(self._rows[items], self.scope.sheet.size)


@dataclass(eq=False)
class ByGroup(Series):
    """The count of each group's rows, or the sum or mean of a measure over them."""

    scope: Rows
    grouping: Grouping
    function: str
    measure: Measure | None = None

    @property
    def form(self) -> str:
        return f"by group {self.function}"

    @property
    def parts(self) -> Parts:
        return [("scope", self.scope), ("group", self.grouping), *([("", self.measure)] if self.measure else [])]

    @cached_property
    def _tally(self) -> tuple[Items, Numbers]:
        rows = indices(self.scope.rows & (self.measure.known if self.measure else -1))
        codes = self.grouping.codes[rows] + 1
        counts = np.bincount(codes)[1:]
        groups = counts.nonzero()[0]
        if not self.measure:
            return groups, counts[groups].astype(np.float64)
        sums = np.bincount(codes, self.measure.values[rows])[1:][groups].astype(np.float64)
        return groups, (sums / counts[groups] if self.function == "mean" else sums).round(9)

    @property
    def values(self) -> Numbers:  # type: ignore[override]
        return self._tally[1]

    def name(self) -> str:
        what = f"{self.function} of {self.measure.name}" if self.measure else "number of rows"
        return f"{what} by {self.grouping.name}{self.scope.where()}"

    def label(self, item: int) -> str:
        return self.grouping.label(int(self._tally[0][item])).strip()

    def items_of(self, subject: Rows | Measure) -> Items:
        assert isinstance(subject, Rows)
        groups = self._tally[0]
        return np.bincount(self.grouping.codes[indices(subject.rows)] + 1, minlength=groups[-1] + 2)[
            groups + 1
        ].nonzero()[0]

    def rows_of(self, items: Items) -> RowSet:
        return from_mask(np.isin(self.grouping.codes, self._tally[0][items])) & self.scope.rows


@dataclass(eq=False)
class ByColumn(Series):
    """One number for each of a wide table's columns."""

    scope: Rows
    measures: Sequence[Measure]
    function: str

    @property
    def form(self) -> str:
        return f"by column {self.function}"

    @property
    def parts(self) -> Parts:
        return [("scope", self.scope), ("columns", self.measures[0])]

    @property
    def measure(self) -> Measure | None:  # type: ignore[override]
        return None if self.measures[0].is_flag else self.measures[0]

    @cached_property
    def _filled(self) -> list[Measure]:
        return [measure for measure in self.measures if measure.known & self.scope.rows]

    @cached_property
    def values(self) -> Numbers:  # type: ignore[override]
        return np.array([measure.aggregate(self.function, self.scope.rows) for measure in self._filled]).round(9)

    def name(self) -> str:
        columns = wording.listed([measure.name for measure in self.measures])
        return f"{self.function if len(self.scope) > 1 else 'value'} of {columns}{self.scope.where()}"

    def label(self, item: int) -> str:
        return self._filled[item].name

    def items_of(self, subject: Rows | Measure) -> Items:
        return np.array([item for item, measure in enumerate(self._filled) if measure is subject], np.intp)

    def rows_of(self, items: Items) -> RowSet:
        return self.scope.rows
