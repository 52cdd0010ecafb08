"""Numbers worked out from rows. A quantity that cannot be worked out is NaN."""

import math
from dataclasses import dataclass

import numpy as np

from factcheck.linking.calendar import day_numbers
from factcheck.linking.measure import Measure
from factcheck.linking.rowsets import RowSet, first_row, indices
from factcheck.readings import wording
from factcheck.readings.conditions import Rows
from factcheck.readings.grouping import Grouping
from factcheck.readings.node import Node, Parts, size_word

DAYS_IN = {"day": 1.0, "week": 7.0, "month": 365.25 / 12, "year": 365.25}


class Quantity(Node):
    def value(self) -> float:
        raise NotImplementedError

    def name(self) -> str:
        raise NotImplementedError

    def evidence(self) -> RowSet:
        raise NotImplementedError

    def units(self) -> Measure | None:
        """The measure whose units it has, if any."""
        return None

    def terms(self) -> int:
        """How many values were added up to make it."""
        return 1

    def trait(self) -> str:
        return ""

    def shown(self) -> str:
        units = self.units()
        return wording.amount(self.value(), units) if units else wording.number(self.value())

    def say(self) -> str:
        return f"{self.name()} is {self.shown()}"


@dataclass(eq=False)
class OverRows(Quantity):
    rows: Rows

    @property
    def parts(self) -> Parts:
        return [("", self.rows)]

    def evidence(self) -> RowSet:
        return self.rows.rows

    def trait(self) -> str:
        return size_word(len(self.rows), self.rows.sheet.body.bit_count())


class Count(OverRows):
    form = "count"

    def value(self) -> float:
        return len(self.rows)

    def name(self) -> str:
        return f"the number of rows{self.rows.where()}"


class Streak(OverRows):
    form = "streak"

    def value(self) -> float:
        return max(map(len, f"{self.rows.rows:b}".split("0")))

    def name(self) -> str:
        return f"the longest run of rows{self.rows.where()}"


@dataclass(eq=False)
class Distinct(OverRows):
    grouping: Grouping

    form = "distinct"

    @property
    def parts(self) -> Parts:
        return [("", self.rows), ("distinct", self.grouping)]

    def value(self) -> float:
        return int(np.count_nonzero(np.bincount(self.grouping.codes[indices(self.rows.rows)] + 1)[1:]))

    def name(self) -> str:
        return f"the number of different values of {self.grouping.name}{self.rows.where()}"


@dataclass(eq=False)
class Aggregate(OverRows):
    """A function of `AGGREGATES`, or "value": the one value that the rows have."""

    function: str
    measure: Measure

    @property
    def form(self) -> str:
        return self.function

    @property
    def parts(self) -> Parts:
        return [("", self.rows), (f"measure {self.function}", self.measure)]

    def value(self) -> float:
        if self.function == "value" and self.measure.aggregate("spread", self.rows.rows):
            return math.nan
        return self.measure.aggregate("max" if self.function == "value" else self.function, self.rows.rows)

    def units(self) -> Measure:
        return self.measure

    def terms(self) -> int:
        return len(self.rows) if self.function == "sum" else 1

    def evidence(self) -> RowSet:
        rows = self.rows.rows & self.measure.known
        return rows & self.measure.equal_to(self.value()) if self.function in ("max", "min") else rows

    def name(self) -> str:
        function = {
            "value": "",
            "max": f"the {wording.extreme(self.measure, True)} ",
            "min": f"the {wording.extreme(self.measure, False)} ",
        }.get(self.function, f"the {self.function} of ")
        name = wording.bare(self.measure.name) if self.function in ("max", "min") else self.measure.name
        return f"{function}{name}{self.rows.where()}"

    def shown(self) -> str:
        if self.function == "value" and self.measure.part == "whole":  # as the cell writes it
            return self.rows.sheet.columns[self.measure.columns[0]].text(first_row(self.evidence())).strip()
        return super().shown()


@dataclass(eq=False)
class PerGroup(Quantity):
    """A total divided by the number of groups: the mean a year of a daily series."""

    total: OverRows
    grouping: Grouping

    form = "per group"

    @property
    def parts(self) -> Parts:
        return [("", self.total), ("per", self.grouping)]

    def value(self) -> float:
        return _divide(self.total.value(), Distinct(self.total.rows, self.grouping).value())

    def units(self) -> Measure | None:
        return self.total.units()

    def terms(self) -> int:
        return self.total.terms()

    def evidence(self) -> RowSet:
        return self.total.evidence()

    def name(self) -> str:
        return f"{self.total.name()}, averaged over each {self.grouping.name},"


@dataclass(eq=False)
class Combined(Quantity):
    """A subject against a baseline."""

    how: str  # a key of _WORDING
    subject: Quantity
    baseline: Quantity
    period: str = "day"  # the unit of a difference between dates

    _WORDING = {
        "more": "the first minus the second",
        "less": "the second minus the first",
        "apart": "the gap between them",
        "times": "the first divided by the second",
        "share": "the first as a share of the second",
        "percent more": "the rise from the second to the first",
        "percent less": "the fall from the second to the first",
    }

    @property
    def form(self) -> str:
        return f"combined {self.how}"

    @property
    def parts(self) -> Parts:
        return [("subject", self.subject), ("baseline", self.baseline)]

    def value(self) -> float:
        a, b, units = self.subject.value(), self.baseline.value(), self.subject.units()
        if units and units.kind == "date":
            a, b = day_numbers(np.array([a, b])) / DAYS_IN[self.period]
        if self.how in ("times", "share"):
            return _divide(a, b) * (100 if self.how == "share" else 1)
        difference = abs(a - b) if self.how == "apart" else a - b if self.how.endswith("more") else b - a
        return 100 * _divide(difference, abs(b)) if self.how.startswith("percent") else difference

    def units(self) -> Measure | None:
        units = self.subject.units() if self.how in ("more", "less", "apart") else None
        return units if units and units.adds_up else None

    def terms(self) -> int:
        return self.subject.terms()

    def evidence(self) -> RowSet:
        return self.subject.evidence() | (0 if self.how == "share" else self.baseline.evidence())

    def trait(self) -> str:
        return f"{self.subject.trait()} {self.baseline.trait()}"

    def name(self) -> str:
        return f"{self.subject.say()} and {self.baseline.say()}, so {self._WORDING[self.how]}"

    def shown(self) -> str:
        units = self.subject.units()
        if units and units.kind == "date":
            return f"{wording.number(self.value())} {self.period}s"
        return super().shown() + "%" * self.how.startswith(("share", "percent"))


def _divide(a: float, b: float) -> float:
    return a / b if b else math.nan
