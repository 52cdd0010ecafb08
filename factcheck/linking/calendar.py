"""Parts of dates, and dates that a table spreads over year, month and day columns."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from factcheck.language.tokens import keys, spaced
from factcheck.linking.measure import Measure, Numbers


class Calendar:
    """A date measure, whose values are year * 10000 + month * 100 + day, and its parts."""

    def __init__(self, dates: Measure) -> None:
        self.dates = dates
        self.has_year = dates.extent.high >= 10000
        self.has_month = bool((dates.values % 10000 >= 100).any())
        self.has_day = bool((dates.values % 100 > 0).any())

    @cached_property
    def day_of_year(self) -> Measure:
        return self._part("day of the year", self.dates.values % 10000, "date")

    @cached_property
    def weekday(self) -> Measure:
        return self._part("weekday", (day_numbers(self.dates.values) + 3) % 7, "weekday")

    def _part(self, part: str, values: Numbers, kind: str) -> Measure:
        name = self.dates.name if kind == "date" else f"the {part} of {self.dates.name}"
        return Measure(name, values, self.dates.columns, kind, part)


def day_numbers(dates: Numbers) -> Numbers:
    """Days since 1 January 1970. A missing month or day counts as the first."""
    whole = np.nan_to_num(dates).astype(np.int64)
    years = np.where(whole >= 10000, whole // 10000, 2001)
    months = ((years - 1970) * 12 + np.maximum(whole // 100 % 100 - 1, 0)).astype("datetime64[M]")
    days = months.astype("datetime64[D]").astype(np.int64) + np.maximum(whole % 100 - 1, 0)
    return np.where(np.isnan(dates), np.nan, days)


def joined_dates(measures: Sequence[Measure]) -> Measure | None:
    """One date from a year column and a month column, with a day column if there is one."""

    def named(word: str, high: int) -> Measure | None:
        fitting = (m for m in measures if m.integral and m.extent.low >= 1 and m.extent.high <= high)
        return next((m for m in fitting if word in keys(spaced(m.name)) and "week" not in keys(m.name)), None)

    year = next((m for m in measures if m.kind == "year" and m.part == "whole"), None)
    month = next((m for m in measures if m.kind == "date" and m.extent.high < 10000), None) or named("month", 12)
    if not month or (month.kind == "date" and not year):
        return None
    day = None if month.kind == "date" and (month.values % 100 > 0).any() else named("day", 31) or named("date", 31)
    parts = [(m, size) for m, size in ((year, 10000), (month, 1 if month.kind == "date" else 100), (day, 1)) if m]
    values = np.sum([measure.values * size for measure, size in parts], 0)
    return Measure("the date", values, tuple(measure.columns[0] for measure, _ in parts), "date", "joined")
