"""A run of a statement's tokens, with the columns that it seems to speak of."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from factcheck.language.cues import COMPARATIVES, SUPERLATIVES, Cue, Cues
from factcheck.language.literals import Literal
from factcheck.linking.link import Links
from factcheck.linking.measure import Measure
from factcheck.proposer.pairs import Pair, column_pairs
from factcheck.proposer.worked_out import worked_out
from factcheck.readings.conditions import Condition, Rows
from factcheck.readings.quantities import Quantity
from factcheck.readings.stated import Stated, stated

Scored = list[tuple[float, Measure]]
_AGGREGATES = ("sum", "mean", "median", *SUPERLATIVES)
_PART_SCORES = {"first": -0.5, "second": -1.0, "bracketed": -0.4, "total": -1.0, "margin": -1.2}


class Clause:
    def __init__(self, links: Links, start: int, end: int) -> None:
        self.links, self.sheet, self.start, self.end = links, links.sheet, start, end
        self.cues = links.cues.within(start, end)
        if start and not self.cues.any(*_AGGREGATES):  # "they average 47 cm and 3 kg"
            self.cues = Cues([*(cue for cue in links.cues.of("mean", "median") if cue.start < start), *self.cues.found])
        self.is_whole = end - start == len(links.tokens)
        attention = np.full(len(links.tokens), 0.55, np.float32)  # another clause may name this one's column
        attention[start:end] = 1
        attention[links.in_name] *= 0.4
        self.relevance, self.coverage = links.headers.relevance(attention)
        self.strength = links.headers.strength * attention[:, None]  # [tokens, columns]
        self.named_at: list[int] = self.strength.argmax(0).tolist()  # the token that best names each column
        self.named: list[float] = self.strength.max(0).tolist()
        self._nearness: dict[tuple[int, int], list[float]] = {}

    def holds(self, start: int) -> bool:
        return self.start <= start < self.end

    def rows(self, conditions: Sequence[Condition]) -> Rows:
        return Rows(self.sheet, conditions)

    def stated(self, literal: Literal, bound: str, quantity: Quantity) -> Stated:
        return stated(literal, bound, self.links.tolerance, quantity.units(), quantity.terms())

    def nearness(self, start: int, end: int) -> list[float]:
        """For each column, how closely before or after the span its header is named."""
        if (start, end) not in self._nearness:
            before, after = self.links.distance[:-1], self.links.distance[1:]
            apart = np.maximum(before[start] - after, before - after[end - 1])
            decay = np.where(apart < 0, 0, 1 / (1 + 0.45 * abs(apart)))
            self._nearness[start, end] = (self.strength * decay[:, None]).max(0).tolist()
        return self._nearness[start, end]

    def score(self, measure: Measure) -> float:
        relevance = max((self.relevance[column] for column in measure.columns), default=0)
        return 3 * relevance + _PART_SCORES.get(measure.part, 0) - 1.5 * (measure.kind == "identifier")

    @cached_property
    def measures(self) -> Scored:
        """The table's own measures, likeliest first."""
        return ranked([(self.score(measure), measure) for measure in self.sheet.measures])

    @cached_property
    def amounts(self) -> Scored:
        """The likeliest measures to add up, compare or rank by, worked-out ones included. The best scores 0."""
        own = [(score - 1.2 * m.is_flag, m) for score, m in self.measures if m.adds_up][:7]
        return [(-2.6 * math.tanh(-score / 2.6), m) for score, m in best(own + self.worked_out, 6, 4.5)]

    @cached_property
    def amount_columns(self) -> list[int]:
        """The two likeliest columns of amounts."""
        return list(dict.fromkeys(m.columns[0] for _, m in self.measures if m.adds_up))[:2]

    @cached_property
    def times(self) -> Scored:
        """The likeliest measures of earlier and later."""
        clock = self.sheet.clock
        found = [(s + 0.5 * (m is clock), m) for s, m in self.measures if m.is_time or m.kind == "rank" and s > 1]
        return best([*found, (0.2, self.sheet.order)], 2, 2.5)

    @cached_property
    def pairs(self) -> list[Pair]:
        return column_pairs(self)

    @cached_property
    def dated(self) -> Measure | None:
        return next((measure for _, measure in self.measures if measure in self.sheet.dated_headers), None)

    @property
    def tells_of_change(self) -> bool:
        """Then the later of two times is the subject, whichever is named first."""
        return self.cues.any("rise", "fall") and not self.cues.any("more", "less")

    def is_baseline(self, position: int) -> bool:
        """Whether the first of two things is where a change starts: "rose from A to B"."""
        if any(cue.end <= position for cue in self.cues.of("than")[-1:]):  # "compared with A, B is higher"
            return True
        opened = any("between" in self.cues.at(at) for at in range(position - 4, position))
        return opened and "than" not in self.cues

    @cached_property
    def worked_out(self) -> Scored:
        return [(score, measure) for score, measure in worked_out(self) if measure and measure.known]

    def likely_columns(self, besides: Sequence[int] = ()) -> list[int]:
        columns = (index for index in range(len(self.relevance)) if index not in besides)
        return sorted(columns, key=lambda index: (-round(self.relevance[index], 4), self.sheet.columns[index].name))

    @cached_property
    def pivot(self) -> Cue | None:
        """The word on which the clause turns, which parts its subject from the rest."""
        cues = self.cues.of(*SUPERLATIVES, *COMPARATIVES, "only", "negation") or self.cues.of("all", "rise", "fall")
        return next((cue for cue in cues if not self.links.names_column[cue.start]), None)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(token.word for token in self.links.tokens[self.start : self.end])

    @cached_property
    def dated_columns(self) -> list[Measure]:
        """The columns of a table whose years or months run across; just those between two that are named."""
        family = self.sheet.siblings(self.dated) if self.dated else []
        if self.dated and "sinc" in self.words:
            return family[family.index(self.dated) :]
        for _, a, b in self.pairs[:1]:
            if a in family and b in family and "between" in self.cues:
                first, last = sorted((family.index(a), family.index(b)))
                return family[first : last + 1]
        return family

    @cached_property
    def alike_columns(self) -> list[Measure]:
        """The columns that "in any subject" or "all told" ranges over: dated ones, or a family with none named."""
        top = next((measure for _, measure in self.measures if measure.adds_up), None)
        if self.dated or not top or top.part != "whole" or self.named[top.columns[0]] > 0.45:
            return self.dated_columns
        family = self.sheet.siblings(top)
        return family if 2 < len(family) <= 12 and not top.is_flag else []

    def directions(
        self, measure: Measure | None, up: str, down: str, unsure: Sequence[str]
    ) -> list[tuple[float, bool]]:
        """Which ways the cues point along a measure, upwards being True. A "higher" rank may be a smaller number."""
        if self.cues.any(*unsure) or not self.cues.any(up, down):
            return [(-0.2, True), (-0.2, False)]
        doubt = -0.3 if measure and (measure.kind in ("rank", "duration") or measure.is_time) else None
        ways = [(0.0 if kind in self.cues else doubt, way) for kind, way in ((up, True), (down, False))]
        return [(score, way) for score, way in ways if score is not None]


def ranked(scored: Scored) -> Scored:
    """Best first. Ties go by name, so that the order of the columns does not matter."""
    return sorted(scored, key=lambda pair: (-round(pair[0], 4), pair[1].name))


def best(scored: Scored, count: int, margin: float) -> Scored:
    top = ranked(scored)[:count]
    return [(score - top[0][0], measure) for score, measure in top if score >= top[0][0] - margin]
