"""Readings that say which rows there are: lookups, lists and quantifiers."""

from collections.abc import Iterator, Sequence

from factcheck.language.literals import Literal
from factcheck.proposer.clause import Clause
from factcheck.proposer.drafts import Draft
from factcheck.readings import derived
from factcheck.readings.claims import Claim, Every, Exists, Matches, Quantified, Shares
from factcheck.readings.conditions import Amounts, AnyOf, Condition
from factcheck.readings.grouping import by_text
from factcheck.readings.quantities import Count
from factcheck.readings.stated import Stated, beyond

Proposals = Iterator[tuple[float, Claim]]


def lookups(clause: Clause, draft: Draft) -> Proposals:
    if draft.conditions:
        if draft.lists:
            yield 0.3, each(clause, draft.conditions)
        yield (
            -0.8 * (bool(draft.lists) and not clause.cues.any("or", "negation")),
            Exists(clause.rows(draft.conditions)),
        )
        yield from _quantifiers(clause, draft)
        yield from _every_column(clause, draft)
    yield from _sameness(clause, draft)


def cases(conditions: Sequence[Condition]) -> list[list[Condition]]:
    """One set of conditions for each member of a list. Lists of one length pair up: "A and B won 3 and 4"."""
    size = max((len(c.members) for c in conditions if isinstance(c, AnyOf)), default=1)
    return [
        [c.members[at] if isinstance(c, AnyOf) and len(c.members) == size else c for c in conditions]
        for at in range(size)
    ]


def each(clause: Clause, conditions: Sequence[Condition]) -> Claim:
    claims = [Exists(clause.rows(case)) for case in cases(conditions)]
    return Every("each", claims) if len(claims) > 1 else claims[0]


def _quantifiers(clause: Clause, draft: Draft) -> Proposals:
    cues, rows = clause.cues, clause.rows
    for cue, quantifier in (("all", "all"), ("majority", "most")):
        if cue in cues:
            yield 0.2 - 0.3 * len(draft.conditions), Quantified(quantifier, rows(()), rows(draft.conditions))
            for scope, test in draft.splits():
                yield (
                    -0.3 * (scope[0].anchor.start > test[0].anchor.start),
                    Quantified(quantifier, rows(scope), rows(test)),
                )
    if "only" in cues:
        for subject, scope in draft.splits():
            yield 0.4 - 0.5 * len(subject), Quantified("only", rows(scope), rows(subject))
    for cue, bound in (("only", "="), ("several", ">")):
        for found in cues.of(cue)[:1]:
            one = Stated(Literal(found.start, found.end, 1, kind="word"), bound, beyond(bound, 1, 1), 1)
            yield -0.6, Matches(Count(rows(draft.conditions)), one)


def _every_column(clause: Clause, draft: Draft) -> Proposals:
    """One bound on several columns: "above 5 in every year", "over 80 in both maths and reading"."""
    bounded = next((c for c in draft.conditions if isinstance(c, Amounts) and c.stated.bound[0] in "<>"), None)
    if not bounded or not clause.cues.any("all", "negation"):
        return
    pairs = [(a, b) for _, a, b in clause.pairs[:1] if bounded.measure in (a, b) and "both" in clause.words]
    for measures in [*pairs, *[clause.alike_columns] * (bounded.measure in clause.alike_columns)]:
        lowest = (bounded.stated.bound[0] == ">") != ("negation" in clause.cues)
        widened = Amounts(
            derived.across(clause.sheet, "min" if lowest else "max", measures), bounded.stated, bounded.anchor
        )
        yield 0.2, each(clause, [widened if c is bounded else c for c in draft.conditions])


def _sameness(clause: Clause, draft: Draft) -> Proposals:
    ways = [same for same, cue in ((True, "same"), (False, "different")) if cue in clause.cues]
    if not ways:
        return
    sides = [clause.rows(case) for case in cases(draft.conditions)]
    columns = clause.likely_columns([column for condition in draft.lists for column in condition.columns])
    for column in columns[:2]:
        score = 3 * (clause.relevance[column] - clause.relevance[columns[0]]) - 0.7 * (len(sides) == 1)
        for same in ways:
            yield score, Shares(sides, by_text(clause.sheet, column), same)
