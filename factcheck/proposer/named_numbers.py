"""Conditions for the numbers that a clause states, on the measures that suit them best."""

import math
from collections.abc import Iterator

from factcheck.language.cues import words_of
from factcheck.language.literals import Literal
from factcheck.linking.measure import Measure
from factcheck.proposer.clause import Clause
from factcheck.readings.conditions import Amounts
from factcheck.readings.node import Anchor, level
from factcheck.readings.stated import Stated, stated

_FIT_SCORES = {"present": 1.3, "rounds": 0.9, "inside": 0.6, "close": 0.1, "too fine": -0.7, "far": -2.2}
_INNER_DOUBT = {"first": 0.4, "second": 0.7, "total": 1.2, "margin": 1.0}
_MEASURES_TRIED = 24
_PER_LITERAL = 4


def number_pieces(clause: Clause) -> Iterator[Amounts]:
    for literal in clause.links.literals:
        if clause.holds(literal.start) and not literal.whole:
            options = sorted(_options(clause, literal), key=lambda option: (-round(option[0], 4), option[1].name))
            for order, (score, measure, said, traits) in enumerate(options[:_PER_LITERAL]):
                if score > -1:
                    anchor = Anchor(literal.start, literal.end, score, (*traits, f"choice {order}"))
                    yield Amounts(measure, said, anchor)


def aside(clause: Clause, literal: Literal) -> float:
    """How strongly a number seems to be neither a value nor a claim, but part of a name or a remark."""
    links, start, end = clause.links, literal.start, literal.end
    numbers = [at for at in range(start, end) if links.tokens[at].number is not None]
    names = (m for m in links.mentions if m.values and m.end - m.start > 1 + literal.is_share)
    dates = (p for p in links.periods if clause.sheet.calendars and p.end - p.start > end - start)
    score = 4.0 * len(numbers) * all(links.in_header[at] for at in numbers)
    score += 1.2 * links.in_caption[start] + 2.0 * len(numbers) * links.quotes_caption[start]
    score += 2.2 * any(name.start <= start and end <= name.end for name in names)
    score += 1.2 * any(date.start <= start and end <= date.end for date in dates)
    if [token.word for token in links.tokens[start : end + 2]] == ["one", "of", "the"] and not literal.whole:
        score += 1.5
    if start:
        before = links.tokens[start - 1]
        if before.word == "per":  # "per 100,000"
            score += 3.0
        if before.word.isalpha() and before.end == links.tokens[start].start:  # "B10"
            score += 1.5
        if before.word in ("the", "these", "other") and literal.counts and literal.value <= clause.sheet.size:
            score += 2.5  # "the eight states"
    return score


def _options(clause: Clause, literal: Literal) -> Iterator[tuple[float, Measure, Stated, tuple[str, ...]]]:
    nearness, base = clause.nearness(literal.start, literal.end), _as_a_value(clause, literal)
    in_header = clause.links.in_header[literal.start]
    for relevance, measure in [*clause.measures[:_MEASURES_TRIED], *clause.worked_out]:
        if not _may_suit(literal, measure, in_header):
            continue
        near = max(nearness[column] for column in measure.columns)
        suits = _agreement(literal, measure) - _INNER_DOUBT.get(measure.part, 0) - 0.5 * (len(measure.columns) > 1)
        if measure.kind == "year":  # a year needs no header beside it
            near, suits = max(near, 0.4), suits + 1.4 * in_header
        elif literal.kind == "year" and clause.sheet.clock:
            suits -= 1.3
        suits += 1.8 * near - 0.5 * (near < 0.25) + 0.3 * relevance
        for bound, doubt in literal.bounds:
            said = stated(literal, bound, clause.links.tolerance, measure)
            fit = _fit(said, measure)
            fits = _FIT_SCORES[fit] - 1.3 * said.guessed - 1.5 * (fit == "far" and bool(literal.upper))
            traits = (f"{literal.kind} for {measure.kind} {said.conversion}", fit, f"near {level(near)}")
            yield base + suits + doubt + fits, measure, said, traits


def _as_a_value(clause: Clause, literal: Literal) -> float:
    score = 1.0 + 0.5 * (literal.end - literal.start > 1) - aside(clause, literal) - 1.5 * (literal.kind == "word")
    if literal.upper:  # a range competes with both its ends
        score += 4.2 if literal.kind == "year" else 2.8
    if clause.links.tokens[literal.start].word.isalpha() and literal.bounds[0][0] == "=":
        score -= 0.6  # a number in words is more often a count
    if literal.counts and (literal.unit in words_of("occasions") or literal.unit == "of"):
        score -= 1.0
    return score


def _may_suit(literal: Literal, measure: Measure, in_header: bool) -> bool:
    if measure.kind == "year":
        return literal.kind == "year"
    if literal.kind == "clock":
        return measure.kind == "duration"
    return measure.kind not in ("date", "boolean") and not (in_header and literal.kind == "year")


def _fit(said: Stated, measure: Measure) -> str:
    """How well a number suits a measure's values."""
    low, high = measure.extent
    if not low - (high - low) / 2 - abs(low) / 5 - 1 <= said.value <= high + (high - low) + abs(high) / 5 + 1:
        return "far"
    if said.bound == "=" and measure.integral and not said.conversion and said.value != math.floor(said.value):
        return "too fine"
    if said.bound == "=" and measure.where(said.interval):
        return "present" if measure.equal_to(said.value) else "rounds"
    if 0 < said.value < 1e-3 * high and said.value < 3 * low:
        return "close"
    if said.guessed and measure.part != "whole":
        return "far"
    return "inside" if low <= said.value <= high else "close"


def _agreement(literal: Literal, measure: Measure) -> float:
    """How well the kind of number suits the kind of measure."""
    if measure.kind == "year":
        return 1.3
    if literal.is_share:
        return 0.6 if measure.kind == "percent" or measure.extent.high <= 1 else -0.3 - (measure.extent.high > 100)
    if literal.kind == "ordinal":
        return 0.5 if measure.kind == "rank" else -0.4 if measure.integral else -2
    return 0.5 * (literal.kind == measure.kind == "money") - 0.3 * (measure.unit == "%")
