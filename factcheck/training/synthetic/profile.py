"""What a person could say about a table: its amounts, and the ways to name its rows and groups."""

from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np

from factcheck.language.tokens import stem
from factcheck.language.vectors import vectors
from factcheck.linking.measure import Interval, Measure
from factcheck.linking.rowsets import RowSet, indices
from factcheck.linking.sheet import Sheet
from factcheck.readings.conditions import Within
from factcheck.readings.grouping import Grouping, by_text, by_value
from factcheck.readings.node import Anchor
from factcheck.training.synthetic.wording import LISTS, plain_words

NOWHERE = Anchor(0, 0)


@dataclass(eq=False)
class Facet:
    """A text column or a part of the date. The codes of a time are in order."""

    noun: str
    grouping: Grouping
    is_time: bool

    def __post_init__(self) -> None:
        codes = self.grouping.codes
        self._measure = Measure(self.noun, np.where(codes < 0, np.nan, codes), self.grouping.columns, "identifier")

    def codes(self, rows: RowSet) -> list[int]:
        return [code for code in np.unique(self.grouping.codes[indices(rows)]).tolist() if code >= 0]

    def among(self, first: float, last: float) -> Within:
        return Within(self._measure, Interval(first, last), "is", "", NOWHERE)

    def label(self, code: int) -> str:
        return self.grouping.label(code).strip().replace("_", " ")


class Profile:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.size = sheet, sheet.body.bit_count()
        self.words = [plain_words(column.name) for column in sheet.columns]
        self.amounts = [measure for measure in sheet.measures if self._is_amount(measure)]
        facets = [facet for facet in (*self._texts(), *self._times()) if len(facet.codes(sheet.body)) > 1]
        self.groups = [facet for facet in facets if 2 * len(facet.codes(sheet.body)) <= self.size]
        # A facet that names one row, on its own or within a group.
        self.keys: list[tuple[Facet, Facet | None]] = [(f, None) for f in facets if self._identifies(f)]
        self.keys = self.keys or [pair for pair in permutations(self.groups, 2) if self._identifies(*pair)]

    def _is_amount(self, measure: Measure) -> bool:
        column, words = self.sheet.columns[measure.columns[0]], self.words[measure.columns[0]]
        numeric = measure.kind in ("number", "money", "percent") and measure.part == "whole" and not column.doubt
        varied = len(column.values) > 3 and 2 * measure.known.bit_count() > self.size
        return numeric and varied and _readable(words) and LISTS["not_amounts"].isdisjoint(words)

    def _texts(self) -> list[Facet]:
        facets = []
        for index, (column, words) in enumerate(zip(self.sheet.columns, self.words, strict=True)):
            names = [text for text in column.values if text.strip()] if column.kind == "text" else []
            if names and all(1 < len(text) < 45 and text.lower() not in LISTS["not_names"] for text in names):
                noun = " ".join(word for word in words if word not in LISTS["not_nouns"]) if _readable(words) else ""
                facets.append(Facet(noun, by_text(self.sheet, index), False))
        return facets

    def _times(self) -> list[Facet]:
        clock = self.sheet.clock
        if not clock or clock.part not in ("whole", "joined") or (column := self.sheet.columns[clock.columns[0]]).doubt:
            return []
        if clock.kind == "year":
            return [Facet("year", by_value(self.sheet, clock), True)]
        grains = ("year", "month", "day") if clock.extent.high > 10000 else ("month", "day")
        if any("Q" in text for text in column.values):
            quarters = by_value(self.sheet, clock)
            cells = dict(zip(quarters.codes.tolist(), map(column.text, range(self.sheet.size)), strict=True))
            return [Facet("quarter", replace(quarters, label=cells.__getitem__), True)]
        facets: dict[int, Facet] = {}  # the coarsest grain for each number of groups
        for facet in (Facet(grain, by_value(self.sheet, clock, grain), True) for grain in grains):
            facets.setdefault(len(facet.codes(self.sheet.body)), facet)
        return list(facets.values())

    def _identifies(self, *facets: Facet) -> bool:
        codes = np.array([facet.grouping.codes[indices(self.sheet.body)] for facet in facets])
        return np.unique(codes, axis=1).shape[1] == self.size


def _readable(words: list[str]) -> bool:
    return 0 < len(words) < 6 and all(
        (len(w) > 3 and w[:4].isdecimal()) or (len(w) > 1 and not w.isdecimal() and vectors().row(stem(w)))
        for w in words
    )
