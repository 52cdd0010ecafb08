"""Readings that set a subject against a baseline: more, less, the same, or by how much."""

import math
from collections.abc import Iterator, Sequence

from factcheck.language.cues import COMPARATIVES, SUPERLATIVES
from factcheck.language.literals import Literal
from factcheck.linking.measure import Interval, Measure
from factcheck.proposer.clause import Clause
from factcheck.proposer.drafts import Draft
from factcheck.proposer.lookups import Proposals, cases
from factcheck.proposer.totals import matches, pinned
from factcheck.readings.claims import Compares, Every
from factcheck.readings.conditions import AnyOf, Condition, Is, Not, Relative, Rows, Top, Within
from factcheck.readings.node import Anchor
from factcheck.readings.quantities import DAYS_IN, Aggregate, Combined, Count, Quantity

_Sides = tuple[float, Rows, Rows]
_Pair = tuple[float, Quantity, Quantity]


def comparisons(clause: Clause, draft: Draft) -> Proposals:
    cues = clause.cues
    cued = cues.any(*COMPARATIVES, "rise", "fall", "same")
    # Two names and nothing else to test may be compared by any word: "Gilroy is north of Fresno".
    if not cued and (len(cases(draft.conditions)) != 2 or cues.any(*SUPERLATIVES) or _has_amounts(clause)):
        return
    if any(isinstance(condition, Relative) and not condition.other for condition in draft.conditions):
        return  # the comparison with the mean is spent
    for score, subject, baseline in _pairs(clause, draft):
        for doubt, sign in _signs(clause, subject.units()):
            yield score + doubt + (0.5 if cued else -0.5), Compares(subject, sign, baseline)
    for listed in draft.lists[:1]:  # "A has more than B and C"; "A and B have more than C"
        pivot = next(iter(cues.of("than") or cues.of(*COMPARATIVES)), None)
        before = [member for member in listed.members if pivot and member.anchor.start < pivot.start]
        if len(listed.members) > 2 and 0 < len(before) < len(listed.members):
            shared = [condition for condition in draft.conditions if condition is not listed]
            sides = [
                (clause.rows([a, *shared]), clause.rows([b, *shared]))
                for a in before
                for b in listed.members[len(before) :]
            ]
            for score, measure in clause.amounts[:2]:
                for doubt, sign in _signs(clause, measure):
                    claims = [
                        Compares(Aggregate(a, "sum", measure), sign, Aggregate(b, "sum", measure)) for a, b in sides
                    ]
                    yield score + doubt + 0.5, Every("each", claims)


def _has_amounts(clause: Clause) -> bool:
    links = clause.links
    spans = [(p.start, p.end) for p in links.periods] + [
        (m.start, m.end) for m in links.mentions if m.end > m.start + 1
    ]
    named = {at for start, end in spans for at in range(start, end)}
    return any(clause.holds(literal.start) and literal.start not in named for literal in links.literals)


def differences(clause: Clause, draft: Draft, target: Literal) -> Proposals:
    cues = clause.cues
    if target.kind in ("ordinal", "year") or target.whole:
        return
    if not target.is_share and not cues.any(*COMPARATIVES, "rise", "fall", "change", "difference", "times", "same"):
        return
    multiple = target.kind == "word" or "times" in cues.at(target.end) | cues.at(target.end + 1)
    for score, subject, baseline in _pairs(clause, draft):
        units = subject.units()
        hows = [(doubt, "more" if sign == ">" else "less") for doubt, sign in _signs(clause, units) if sign != "="]
        if units and units.is_time:
            hows = [(0.0, "apart"), *hows] if target.unit in DAYS_IN else []
        elif multiple:
            hows = [(0.5, "times")]
        elif target.is_share:
            plain = [
                (doubt - 0.5, how)
                for doubt, how in hows
                if units and (units.kind == "percent" or units.extent.high <= 100)
            ]
            hows = [(-0.3, "share"), *((doubt + 0.2, f"percent {how}") for doubt, how in hows), *plain]
        elif "difference" in cues:
            hows = [(-0.2, "apart"), *hows]
        for doubt, how in hows:
            quantity = Combined(how, subject, baseline, target.unit if target.unit in DAYS_IN else "day")
            yield from matches(clause, score + doubt + 0.7, quantity, target)


def _signs(clause: Clause, measure: Measure | None) -> list[tuple[float, str]]:
    cues = clause.cues
    same = [(-0.2, "=")] * ("same" in cues)
    if measure and measure.is_time and cues.any("later", "earlier"):
        return [(0.0, sign) for sign, kind in ((">", "later"), ("<", "earlier")) if kind in cues] + same
    if cues.any("more", "less", "better", "worse", "comparative"):
        ways = clause.directions(measure, "more", "less", ("better", "worse", "comparative"))
    else:
        ways = clause.directions(measure, "rise", "fall", ())
    return [(score - 0.8 * bool(same and "than" not in cues), "<>"[up]) for score, up in ways] + same


def _pairs(clause: Clause, draft: Draft) -> Iterator[_Pair]:
    timed = clause.cues.any("later", "earlier") or not clause.words.isdisjoint(("older", "younger", "newer", "apart"))
    times = [(score - (0 if timed else 2), m) for score, m in clause.times if timed or clause.score(m) > 1.5]
    for doubt, a, b in _sides(clause, draft):
        if not a.rows and not b.rows:
            continue
        doubt -= 1.2 * (not a.rows or not b.rows)
        single = len(a) <= 1 and len(b) <= 1
        if not single:
            yield doubt - 0.6 + 0.8 * ("frequency" in clause.cues), Count(a), Count(b)
        for score, measure in (pair for pair in clause.amounts if not pinned(a, pair[1])):
            for unlikely, function in _functions(clause, single):
                yield doubt + score + unlikely, Aggregate(a, function, measure), Aggregate(b, function, measure)
        for score, measure in times:
            yield doubt + score, Aggregate(a, "min", measure), Aggregate(b, "min", measure)
        own = _own_measure(clause, a), _own_measure(clause, b)
        if single and own[0] and own[1] and own[0] is not own[1]:
            yield doubt + 0.5, Aggregate(a, "value", own[0]), Aggregate(b, "value", own[1])
        for score, first, second in clause.pairs[:1] if single else ():
            yield doubt + score - 1.2, Aggregate(a, "value", first), Aggregate(b, "value", second)
    rows = clause.rows(draft.conditions)
    for score, first, second in clause.pairs:
        for unlikely, function in _functions(clause, len(rows) <= 1):
            yield (
                score + unlikely - 0.2 - bool(draft.lists),
                Aggregate(rows, function, first),
                Aggregate(rows, function, second),
            )
    if clause.cues.any("most", "best") and clause.cues.any("least", "worst"):
        for score, measure in clause.amounts[:3]:
            yield score, Aggregate(rows, "max", measure), Aggregate(rows, "min", measure)


def _own_measure(clause: Clause, rows: Rows) -> Measure | None:
    """The measure headed like the column that names the rows: "away team score" for "away team"."""
    words = clause.sheet.headers.words
    named = [set(words[c.columns[0]]) for c in rows.conditions if isinstance(c, Is)]
    owned = (m for _, m in clause.measures if m.columns and any(name < set(words[m.columns[0]]) for name in named))
    return next(owned, None)


def _functions(clause: Clause, single: bool) -> list[tuple[float, str]]:
    if single:
        return [(0, "value")]
    cues = clause.cues
    kinds = set(cues.kinds)
    if cues.any("runner_up", "rest") and "mean" not in cues:  # "more than any other", "than the next highest"
        kinds.add("least" if "less" in cues else "most")
    cued = [(-0.1, f) for f, cue in (("median", "median"), ("max", "most"), ("min", "least")) if cue in kinds]
    return [
        *cued,
        (0.1 if "sum" in cues else -0.3 - ("mean" in cues), "sum"),
        (0.2 if "mean" in cues else -0.6, "mean"),
    ]


def _sides(clause: Clause, draft: Draft) -> Iterator[_Sides]:
    """The subject's rows and the baseline's."""
    conditions, cues, rows = draft.conditions, clause.cues, clause.rows
    pivot = next(iter(cues.of("than") or cues.of(*COMPARATIVES, "times")), None)
    members = [m for c in conditions for m in (c.members if isinstance(c, AnyOf) else [c])]
    before = [m for m in members if pivot and m.anchor.start < pivot.start]
    after = members[len(before) :] if before == members[: len(before)] else [m for m in members if m not in before]
    listed = cases(conditions)
    if len(listed) == 2:
        first, second = listed
        if _starts_with_baseline(clause, draft.lists[0]):
            first, second = second, first
        yield 0, rows(first), rows(second)
    elif len(listed) > 2 and before and after:
        sides = [[_members_in(c, side) for c in conditions] for side in (before, after)]
        yield -0.3, rows(sides[0]), rows(sides[1])
    if before and after and (not draft.lists or (len(members) > 2 and len(listed) == 2)):
        yield -0.5, rows(before), rows(after)
    elif len(members) == 2 and not draft.lists and not rows(members).rows:
        yield -0.8, rows(members[:1]), rows(members[1:])
    if len(listed) == 1:
        yield from _implied_baselines(clause, conditions)


def _starts_with_baseline(clause: Clause, listed: AnyOf) -> bool:
    a, b = listed.members[0], listed.members[-1]
    if isinstance(a, Within) and isinstance(b, Within) and a.measure.is_time and clause.tells_of_change:
        return a.interval < b.interval
    return clause.is_baseline(a.anchor.start)


def _members_in(condition: Condition, side: Sequence[Condition]) -> Condition:
    members = [m for m in condition.members if m in side] if isinstance(condition, AnyOf) else []
    return condition if not members else AnyOf(members) if len(members) > 1 else members[0]


def _implied_baselines(clause: Clause, conditions: Sequence[Condition]) -> Iterator[_Sides]:
    """ "Than the rest", "than average", "than the year before", "over the whole period"."""
    sheet, cues, rows = clause.sheet, clause.cues, clause.rows
    for subject in conditions[:3]:
        shared = [condition for condition in conditions if condition is not subject]
        if cues.any("rest", "runner_up") or (subject.measure and subject.measure.is_flag):
            yield -0.5, rows(conditions), rows([*shared, Not(subject, sheet.everything)])
        if cues.any("mean", "median") and "than" in cues or "overall" in clause.words:
            yield -0.9, rows(conditions), rows(shared)
        if cues.any("adjacent", "rise", "fall") and (earlier := _period_before(subject)):
            yield -0.4, rows(conditions), rows([*shared, earlier])
    clock, scope = sheet.clock, rows(conditions).rows
    for cue in cues.of("rise", "fall", "change")[:1] if clock and scope & (scope - 1) else ():
        assert clock
        ends = [Top(clock, latest, 1, scope, Anchor(cue.start, cue.end)) for latest in (True, False)]
        yield -0.3, rows([*conditions, ends[0]]), rows([*conditions, ends[1]])


def _period_before(subject: Condition) -> Condition | None:
    """The year before a year, or the latest time before any other."""
    if not (isinstance(subject, Within) and subject.names and subject.measure.is_time and subject.rows):
        return None
    measure, (low, high) = subject.measure, subject.interval
    if measure.kind == "date" and high - low > 9000:
        return Within(measure, Interval(low - 10000, high - 10000), "time before", "in the year before", subject.anchor)
    last = measure.aggregate("max", measure.where(Interval(-math.inf, low - 1e-6)))
    first = last // 100 * 100 if measure.kind == "date" and high - low > 90 else last
    return Within(measure, Interval(first, last), "time before", "the one before", subject.anchor)
