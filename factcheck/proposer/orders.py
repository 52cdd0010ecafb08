"""Readings about order: who is highest or n-th, and which way a series moves."""

from collections.abc import Iterator, Sequence

from factcheck.language.cues import SUPERLATIVES, Cue
from factcheck.language.literals import Literal
from factcheck.language.tokens import stem
from factcheck.proposer.clause import Clause, Scored, best
from factcheck.proposer.degrees import is_majority, measures_for, ways
from factcheck.proposer.drafts import Draft
from factcheck.proposer.lookups import Proposals, cases
from factcheck.readings.claims import Claim, Every
from factcheck.readings.conditions import AnyOf, Condition, Top
from factcheck.readings.grouping import by_value
from factcheck.readings.node import Anchor
from factcheck.readings.rankings import Moves, Ranks
from factcheck.readings.series import ByColumn, ByGroup, ByRow, Series

_SETTINGS = frozenset(map(stem, ("in", "among", "during", "within")))
_ASIDES = frozenset(("be", ",", "and", "with"))


def rankings(clause: Clause, draft: Draft, place: Literal | None) -> Proposals:
    if place and not (
        place.kind == "ordinal" or (place.counts and place.kind == "number" and clause.cues.any("rank", "best"))
    ):
        return
    if place and not 1 <= place.value <= clause.sheet.size + len(clause.sheet.columns):
        return
    anchor = Anchor(place.start, place.end, 0, (place.kind,)) if place else None
    for doubt, cue in _ranking_cues(clause, draft, place):
        n = int(place.value) if place else 2 if cue.kind == "runner_up" else 1
        measures = measures_for(clause, cue, 4)
        splits: list[tuple[float, Sequence[Condition], Sequence[Condition]]] = (
            [(0.0, draft.conditions, ())] if draft.conditions else []
        )
        splits += [(-0.3 - 0.2 * len(scope), subject, scope) for subject, scope in draft.splits()]
        for listed in draft.lists[:1]:  # "A is the highest of A, B and C"; "A beats both B and C"
            splits += [(-0.8, [member], draft.conditions) for member in (listed.members[0], listed.members[-1])]
            if cue.kind == "runner_up" and len(listed.members) == 2:  # "A is second only to B"
                rest = [condition for condition in draft.conditions if condition is not listed]
                for score, series in _series(clause, [listed], rest, measures, cue):
                    places = zip(listed.members, (2, 1), strict=True)
                    yield score + 1, Every("each", [Ranks(clause.rows([m]), series, True, n) for m, n in places])
        for unlikely, subject, scope in (split for split in splits if not _misplaced(clause, cue, split[1])):
            crowded = len(subject) > 1 and not clause.rows(subject).rows
            for score, series in _series(clause, subject, scope, measures, cue):
                for highest in ways(cue, series.measure) if series.measure else _count_ways(cue):
                    yield (
                        doubt + unlikely + score + 0.6 - 0.8 * crowded,
                        _ranks(clause, subject, series, highest, n, anchor),
                    )
        rows = clause.rows(draft.conditions)
        for score, measure in clause.amounts[:4] if rows.rows and cue.kind not in ("first", "last") else ():
            siblings = clause.sheet.siblings(measure)
            listed_columns = [m for m in siblings if clause.named[m.columns[0]] > 0.95]
            siblings = (
                listed_columns if len(listed_columns) > 2 and measure not in clause.sheet.dated_headers else siblings
            )
            if len(siblings) > 2 and measure in siblings and clause.named[measure.columns[0]] > 0.3:
                score += 0.8 if not draft.conditions or measure in clause.sheet.dated_headers else 0
                columns = ByColumn(rows, siblings, "mean" if "mean" in clause.cues else "sum")
                for highest in ways(cue, measure):
                    yield doubt + score - 0.3, Ranks(measure, columns, highest, n, False, anchor)


def _ranking_cues(clause: Clause, draft: Draft, place: Literal | None) -> list[tuple[float, Cue]]:
    cues = clause.cues
    spent = {c.anchor.start for c in draft.conditions if isinstance(c, Top)} | ({place.start} if place else set())
    found = [(-_may_be_else(clause, cue), cue) for cue in cues.of(*SUPERLATIVES) if cue.start not in spent]
    against_all = "all" in cues or any(cues.at(cue.start).isdisjoint(("mean", "median")) for cue in cues.of("rest"))
    if against_all:  # "more than any other"
        degrees = {"more": "most", "less": "least", "better": "best", "worse": "worst", "comparative": "superlative"}
        found += [(-0.3, cue._replace(kind=degrees[cue.kind])) for cue in cues.of(*degrees)[:1]]
    if place and not any(cue.kind not in ("first", "last") for _, cue in found):
        found += [(-0.3, Cue("best", place.start, place.end)), (-0.8, Cue("first", place.start, place.end))]
    return list({cue.kind: (doubt, cue) for doubt, cue in reversed(found)}.values())[-3:]


def _misplaced(clause: Clause, cue: Cue, subject: Sequence[Condition]) -> bool:
    """In "A had the most in May" and "in May, A had the most", May is where to look, and no part of who had it."""
    words = [token.word for token in clause.links.tokens]

    def is_setting(condition: Condition) -> bool:
        start = condition.anchor.start
        introduced = not _SETTINGS.isdisjoint(words[max(start - 2, 0) : start])
        return introduced and len(clause.rows([condition])) > 1 and _ASIDES.isdisjoint(words[cue.end : start])

    settings = [condition for condition in subject if is_setting(condition)]
    return bool(settings) and any(c not in settings and c.anchor.start < cue.start for c in subject)


def _may_be_else(clause: Clause, cue: Cue) -> float:
    """The "max" of "max speed" may only name a column."""
    return 1.5 * is_majority(clause, cue) + 0.8 * clause.links.names_column[cue.start]


def _count_ways(cue: Cue) -> list[bool]:
    return {"least": [False], "worst": [False], "first": [], "last": []}.get(cue.kind, [True])


def _series(
    clause: Clause, subject: Sequence[Condition], scope: Sequence[Condition], measures: Scored, cue: Cue
) -> Iterator[tuple[float, Series]]:
    rows, cues = clause.rows(scope), clause.cues
    for score, measure in measures:
        yield score, ByRow(rows, measure)
    key = subject[0].members[0] if isinstance(subject[0], AnyOf) else subject[0]
    if len(subject) > 1 or cue.kind in ("first", "last") or not (grouping := key.grouping(clause.sheet)):
        return
    if len(clause.rows([key, *scope])) < 2 and (
        key.measure or len(clause.sheet.columns[key.columns[0]].values) == clause.sheet.size
    ):
        return
    yield -0.4 + 0.7 * ("frequency" in cues), ByGroup(rows, grouping, "count")
    for score, measure in best([(s, m) for s, m in measures if m.adds_up and m is not key.measure], 2, 1.5):
        yield score - 0.3 + 0.6 * ("sum" in cues), ByGroup(rows, grouping, "sum", measure)
        yield score - 0.7 + 1.2 * ("mean" in cues), ByGroup(rows, grouping, "mean", measure)


def _ranks(
    clause: Clause, subject: Sequence[Condition], series: Series, highest: bool, n: int, anchor: Anchor | None
) -> Claim:
    """Several subjects share the place, or fill the first places between them."""
    members = cases(subject)
    if len(members) == 1:
        return Ranks(clause.rows(subject), series, highest, n, False, anchor)
    fill = n in (1, len(members))
    return Every(
        "each", [Ranks(clause.rows(m), series, highest, len(members) if fill else n, fill, anchor) for m in members]
    )


def trends(clause: Clause, draft: Draft) -> Proposals:
    cues, sheet = clause.cues, clause.sheet
    directions = [up for up, kinds in ((True, ("rise", "more")), (False, ("fall", "less"))) if cues.any(*kinds)]
    if not cues.any("rise", "fall") and not (cues.any("more", "less", "better", "worse") and "steady" in cues):
        return
    rows = clause.rows(draft.conditions)
    found: list[tuple[float, Series]] = []
    if len(clause.dated_columns) > 2:
        found.append((0.3, ByColumn(rows, clause.dated_columns, "sum")))
    for score, measure in [(s, m) for s, m in clause.amounts if len(m.columns) == 1 and m in sheet.measures][:2]:
        if not sheet.clock or sheet.clock.extent.high < 1300:
            found.append((score - 0.3, ByRow(rows, measure)))
        if sheet.clock:
            grains = [grain for grain in ("year", "month") if grain in clause.words and sheet.clock.kind == "date"]
            repeats = grains or 2 * len(sheet.columns[sheet.clock.columns[0]].values) <= sheet.size
            for function in ("sum", "mean") if repeats else ("mean",):
                found.append(
                    (score, ByGroup(rows, by_value(sheet, sheet.clock, "".join(grains[:1])), function, measure))
                )
    for rising in directions or (True, False):
        for score, series in found:
            if "negation" in cues:
                yield score + 0.8, Moves(series, not rising, "never back")
            yield score + (0.8 if "steady" in cues else -1), Moves(series, rising, "always")
            if not isinstance(series, ByGroup):
                yield score - 0.4, Moves(series, rising, "overall")
