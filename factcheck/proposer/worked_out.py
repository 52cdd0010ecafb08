"""The measures that a clause may mean and the table does not hold: gaps, changes, sums across columns."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from factcheck.language.cues import COMPARATIVES, SUPERLATIVES, words_of
from factcheck.linking.measure import Measure
from factcheck.readings import derived

if TYPE_CHECKING:
    from factcheck.proposer.clause import Clause

_Found = Iterator[tuple[float, Measure | None]]


def worked_out(clause: "Clause") -> _Found:
    """Scored on the scale of the table's own measures."""
    for top, measure in [(score, measure) for score, measure in clause.measures if measure.adds_up][:1]:
        for score, a, b in clause.pairs[:2]:
            yield from ((top + score + own, found) for own, found in _of_two_columns(clause, a, b))
        for score, signed in clause.measures[:3] if "fall" in clause.cues else ():
            if signed.extent.low < 0 and signed.part == "whole":  # a column of changes, in which a fall is negative
                yield score, derived.negated(clause.sheet, signed)
        for own, found in (*_changes(clause, measure), *_across_columns(clause), *_of_whole(clause, measure)):
            yield top + own, found


def _directions(clause: "Clause") -> list[bool]:
    return [rising for rising, kind in ((True, "rise"), (False, "fall")) if clause.cues.any(kind, "change")]


def _in_percent(clause: "Clause") -> bool:
    return any(literal.is_share for literal in clause.links.literals) or "percent" in clause.cues


def _of_two_columns(clause: "Clause", a: Measure, b: Measure) -> _Found:
    sheet, cues, percent, directions = clause.sheet, clause.cues, _in_percent(clause), _directions(clause)
    compared = directions or cues.any(*COMPARATIVES)
    if not directions and cues.any("difference", "spread"):
        directions = [a.aggregate("mean", sheet.body) >= b.aggregate("mean", sheet.body)]
    for rising in directions:
        ends = (a, b) if rising else (b, a)
        yield -0.2, derived.gap(sheet, *ends)
        if percent or cues.any(*SUPERLATIVES):
            yield -1.2 + 1.1 * percent, derived.gap(sheet, *ends, relative_to=b)
    if percent and not compared and "percent" not in (a.kind, b.kind):
        yield -0.6, derived.quotient(sheet, *sorted((a, b), key=lambda measure: measure.extent.high))
    if "sum" in cues or (a in sheet.dated_headers and not compared):
        yield -1.2, derived.across(sheet, "sum", (a, b))
    if "per" in clause.words or "ratio" in clause.words or ("share" in cues and not percent):
        yield -0.9, derived.quotient(sheet, a, b)


def _of_whole(clause: "Clause", part: Measure) -> _Found:
    """A count as a share of a column that is headed as a total and is never less."""
    if part.kind == "percent" or not (_in_percent(clause) or "share" in clause.cues):
        return
    sheet, named = clause.sheet, words_of("whole_header")
    for _, whole in clause.measures:
        if whole is not part and whole.adds_up and not named.isdisjoint(sheet.headers.words[whole.columns[0]]):
            share = derived.quotient(sheet, part, whole)
            if share.extent.low >= 0 and share.extent.high <= 1:
                yield -0.5, share
                return


def _changes(clause: "Clause", measure: Measure) -> _Found:
    percent = _in_percent(clause)
    for rising in _directions(clause) if measure.kind != "rank" and measure.part == "whole" else ():
        yield -0.6, derived.change(clause.sheet, measure, rising, False)
        if percent or clause.cues.any(*SUPERLATIVES):
            yield -1.5 + percent, derived.change(clause.sheet, measure, rising, True)


def _across_columns(clause: "Clause") -> _Found:
    """A claim that names none of a family of columns, such as years, may be about their sum."""
    if len(clause.alike_columns) < 3:
        return
    if not clause.dated:
        if "sum" in clause.cues:
            yield -0.4, derived.across(clause.sheet, "sum", clause.alike_columns)
        return
    named = any(clause.links.in_header) or clause.named[clause.dated.columns[0]] > 0.9
    for function in ("sum", "mean"):
        if function in clause.cues or (function == "sum" and not named):
            score = (-0.6 if named else 0.4) - 0.5 * (function not in clause.cues)
            yield score, derived.across(clause.sheet, function, clause.dated_columns)
