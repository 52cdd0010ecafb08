"""A number for each row: a numeric column, a number inside a text column, or one worked out from others."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from factcheck.linking.rowsets import RowSet, first_row, from_mask, indices

Numbers = NDArray[np.float64]


def _sum(values: Numbers) -> float:
    """Decimals that cancel out give 0, and not what is left of their rounding errors."""
    total = float(np.add.reduce(values))
    return total if abs(total) > 1e-3 or abs(total) > 1e-12 * np.abs(values).max() else 0.0


AGGREGATES: dict[str, Callable[[Numbers], float]] = {
    "sum": _sum,
    "mean": lambda values: _sum(values) / len(values),
    "median": lambda values: float(np.median(values)),
    "max": np.maximum.reduce,
    "min": np.minimum.reduce,
    "spread": lambda values: values.max() - values.min(),
}
_REMEMBERED = 256  # answers kept by each measure


class Interval(NamedTuple):
    """Closed at both ends."""

    low: float
    high: float

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high


@dataclass(eq=False)
class Measure:
    name: str
    values: Numbers  # NaN where the row has none
    columns: tuple[int, ...]  # those it is read from
    kind: str  # a column's kind, or year, order, rank or identifier
    part: str = "whole"  # or how it is drawn from its columns
    scale: float = 1  # 1e6 when the header says "millions"
    unit: str = ""
    _answers: dict[object, float] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def known(self) -> RowSet:
        return from_mask(~np.isnan(self.values))

    @cached_property
    def extent(self) -> Interval:
        return Interval(self.aggregate("min", self.known), self.aggregate("max", self.known))

    @cached_property
    def integral(self) -> bool:
        return not (self.values - np.floor(self.values) > 0).any()

    @cached_property
    def is_flag(self) -> bool:
        return self.kind == "boolean" or (self.extent == (0, 1) and self.integral)

    @property
    def is_time(self) -> bool:
        return self.kind in ("date", "year", "order")

    @property
    def adds_up(self) -> bool:
        return self.kind not in ("date", "year", "order", "identifier")

    def where(self, interval: Interval) -> RowSet:
        return int(
            self._remember(interval, lambda: from_mask((self.values >= interval[0]) & (self.values <= interval[1])))
        )

    def equal_to(self, value: float) -> RowSet:
        return self.where(Interval(value, value))

    def aggregate(self, function: str, rows: RowSet) -> float:
        """Blanks are skipped; with nothing left, the answer is NaN."""
        rows &= self.known
        if not rows:
            return math.nan
        if not rows & (rows - 1):
            return 0.0 if function == "spread" else self.values.item(first_row(rows))
        return self._remember((function, rows), lambda: float(AGGREGATES[function](self.values[indices(rows)])))

    def _remember(self, question: object, work_out: Callable[[], float]) -> float:
        if question not in self._answers:
            if len(self._answers) >= _REMEMBERED:
                self._answers.clear()
            self._answers[question] = work_out()
        return self._answers[question]
