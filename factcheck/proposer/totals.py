"""Readings that test a stated number against a count, an aggregate or a share."""

from collections.abc import Iterator
from dataclasses import replace

from factcheck.language.literals import Literal
from factcheck.linking.measure import Measure
from factcheck.proposer.clause import Clause
from factcheck.proposer.drafts import Draft
from factcheck.proposer.lookups import Proposals, cases, each
from factcheck.readings import derived
from factcheck.readings.claims import Claim, Every, Matches
from factcheck.readings.conditions import AnyOf, Is, Rows, Top
from factcheck.readings.grouping import Grouping, by_text, by_value
from factcheck.readings.quantities import Aggregate, Combined, Count, Distinct, PerGroup, Quantity, Streak

# Each function's cues, and its scores with and without one. None means that it is not tried.
_FUNCTIONS = {
    "sum": (("sum",), 0.5, -0.9),
    "mean": (("mean",), 0.7, -2.2),
    "median": (("median",), 0.9, None),
    "max": (("most", "best", "worst", "superlative", "last"), 0.0, None),
    "min": (("least", "best", "worst", "superlative", "first"), 0.0, None),
    "spread": (("spread",), -0.4, None),
}


def totals(clause: Clause, draft: Draft, target: Literal) -> Proposals:
    rows = clause.rows(draft.conditions)
    if target.upper and "between" in clause.cues:
        yield from _extent(clause, rows, target)
    if target.counts and target.value <= 3 * clause.sheet.size + 3:
        yield from _counts(clause, draft, rows, target)
    if target.is_share:
        for score, share in _shares(clause, draft, rows):
            yield from matches(clause, score, share, target)
    if target.kind != "ordinal" and not target.whole:
        for score, quantity in _aggregates(clause, rows):
            yield from matches(clause, score, quantity, target)


def pinned(rows: Rows, measure: Measure) -> bool:
    """A condition already gives the measure's value, so there is nothing to work out."""
    return any(
        c.measure is measure and (c.names or measure.is_flag) and not isinstance(c, Top) for c in rows.conditions
    )


def matches(clause: Clause, score: float, quantity: Quantity, target: Literal) -> Proposals:
    for bound, doubt in target.bounds:
        yield score + doubt, Matches(quantity, clause.stated(target, bound, quantity))


def _counts(clause: Clause, draft: Draft, rows: Rows, target: Literal) -> Proposals:
    def counted(rows: Rows, literal: Literal) -> Claim:
        return next(matches(clause, 0, Count(rows), literal))[1]

    yield from matches(clause, 0.3 - 0.8 * (not draft.conditions), Count(rows), target)
    if draft.lists:
        yield -0.2, Every("each", [counted(clause.rows(case), target) for case in cases(draft.conditions)])
    if "streak" in clause.cues:
        yield from matches(clause, 0.3, Streak(rows), target)
    nearness = clause.nearness(target.start, target.end)
    named = sorted(clause.likely_columns()[:4], key=lambda column: -nearness[column])
    for order, column in enumerate(named[:2]):
        if len(clause.sheet.columns[column].values) < clause.sheet.size:
            score = -1.8 + nearness[column] + 1.2 * ("different" in clause.cues) - 0.5 * order
            yield from matches(clause, score, Distinct(rows, by_text(clause.sheet, column)), target)
    if target.whole:
        scopes = [(), *((c,) for c in draft.conditions[:2] if len(draft.conditions) > 1)]
        for scope in scopes:
            yield 0.1, Every("out of", [counted(rows, target), counted(clause.rows(scope), target.whole)])
    for witness in draft.conditions if len(draft.conditions) > 1 else ():  # "Kenya is one of 3 nations that ..."
        if isinstance(witness, Is | AnyOf) and len(clause.rows([witness])) <= (target.whole or target).value:
            others = clause.rows([condition for condition in draft.conditions if condition is not witness])
            number = target.whole if target.whole and target.value == 1 else target
            yield (
                -0.9 + (number is not target),
                Every("among", [counted(others, number), each(clause, draft.conditions)]),
            )


def _aggregates(clause: Clause, rows: Rows) -> Iterator[tuple[float, Quantity]]:
    if len(rows) < 2:
        return
    for function, (cues, cued, uncued) in _FUNCTIONS.items():
        base = cued if clause.cues.any(*cues) else uncued
        if base is None:
            continue
        base -= 1.5 * (function == "sum" and "mean" in clause.cues)
        timed = [
            (score - 0.8, m)
            for score, m in clause.times[:1]
            if m.kind == "year" and function in ("max", "min", "spread")
        ]
        for score, measure in clause.amounts + timed:
            if not pinned(rows, measure):
                yield base + score, Aggregate(rows, function, measure)
    if "mean" in clause.cues:
        for grouping in _groupings(clause):
            yield -0.9, PerGroup(Count(rows), grouping)
            for score, measure in clause.amounts[:1]:
                yield score - 1.0, PerGroup(Aggregate(rows, "sum", measure), grouping)


def _groupings(clause: Clause) -> Iterator[Grouping]:
    """What "a year" or "per team" may group by."""
    sheet, clock = clause.sheet, clause.sheet.clock
    for grain in ("year", "month"):
        if clock and clock.kind == "date" and grain in clause.words:
            yield by_value(sheet, clock, grain)
    for column in clause.likely_columns()[:2]:
        repeats = 2 * len(sheet.columns[column].values) <= sheet.size
        if repeats and clause.links.tokens[clause.named_at[column] - 1].word in ("per", "a", "each"):
            yield by_text(sheet, column)


def _shares(clause: Clause, draft: Draft, rows: Rows) -> Iterator[tuple[float, Quantity]]:
    wholes = [(0.0, clause.rows(()))] if draft.conditions else []
    wholes += [(-0.2, clause.rows(scope)) for scope, _ in draft.splits()]
    for doubt, whole in wholes:
        yield doubt, Combined("share", Count(rows), Count(whole))
        for score, measure in clause.amounts[:2]:
            part, total = Aggregate(rows, "sum", measure), Aggregate(whole, "sum", measure)
            yield doubt + score - 0.6 + 0.8 * ("share" in clause.cues), Combined("share", part, total)
    for score, measure in clause.amounts[:1] if len(rows) and len(clause.dated_columns) > 2 else ():
        if measure in clause.dated_columns:
            total = Aggregate(rows, "sum", derived.across(clause.sheet, "sum", clause.dated_columns))
            yield score - 1, Combined("share", Aggregate(rows, "sum", measure), total)


def _extent(clause: Clause, rows: Rows, target: Literal) -> Proposals:
    """ "Prices range from 5 to 9"."""
    assert target.upper
    ends = {"min": replace(target, end=target.start + 1, upper=None), "max": target.upper}
    for score, measure in clause.amounts[:3] + [(s - 0.5, m) for s, m in clause.times[:1] if m.kind == "year"]:
        quantities = {end: Aggregate(rows, end, measure) for end in ends}
        claims = [Matches(quantity, clause.stated(ends[end], "=", quantity)) for end, quantity in quantities.items()]
        yield score + 0.5, Every("extent", claims)
