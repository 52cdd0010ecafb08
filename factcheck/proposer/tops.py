"""Conditions that pick rows by a superlative: "the tallest", "the top five"."""

from collections.abc import Iterator

from factcheck.language.cues import SUPERLATIVES, Cue
from factcheck.language.literals import Literal
from factcheck.proposer.clause import Clause
from factcheck.proposer.degrees import is_majority, measures_for, ways
from factcheck.readings.conditions import Condition, Top, Within
from factcheck.readings.node import Anchor
from factcheck.readings.stated import beyond


def top_pieces(clause: Clause) -> Iterator[Condition]:
    cues, sheet = clause.cues.of(*SUPERLATIVES), clause.sheet
    # A lone superlative is usually the claim itself, and not a way to pick rows.
    several = len({cue.start for cue in cues if not clause.links.names_column[cue.start]}) > 1
    uncounted = -0.1 if several or clause.cues.any("than", "adjacent", "difference") else -1.0
    for cue in cues[:4]:
        count, start, end, base = 1, cue.start, cue.end, uncounted - 1.2 * is_majority(clause, cue)
        if number := _how_many(clause, cue):
            count, start, end = int(number.value), min(start, number.start), max(end, number.end)
            base = 4.2 if number.start == cue.end else 2.8
            yield from _places(clause, cue, count, Anchor(start, end, base))
            if count >= sheet.size:
                continue
            if number.end < cue.start:  # the words between may name the rows
                start, end, base = number.start, number.end, base - 0.5
        options = [(score, measure, ways(cue, measure)) for score, measure in measures_for(clause, cue, 2)]
        if cue.kind in ("best", "worst"):
            options.append((-0.3, sheet.order, [cue.kind == "worst"]))
        for order, (score, measure, directions) in enumerate(options):
            anchor = Anchor(start, end, base + 0.6 * score, (cue.kind, f"choice {order}"))
            yield from (Top(measure, highest, count, sheet.body, anchor) for highest in directions)


def _places(clause: Clause, cue: Cue, count: int, anchor: Anchor) -> Iterator[Condition]:
    """ "In the top 20", where a column gives each row's place in a longer list."""
    ranks = [measure for _, measure in clause.measures if measure.kind == "rank"]
    if cue.kind == "best" and ranks and ranks[0].extent.high > clause.sheet.size:
        yield Within(ranks[0], beyond("<=", count, count), "placed", f"at most {count}", anchor)


def _how_many(clause: Clause, cue: Cue) -> Literal | None:
    """The five of "the top five", "the five largest" or "the five years with the most"."""
    for number in clause.links.literals:
        between = [token.word for token in clause.links.tokens[number.end : cue.start]]
        beside = (
            cue.end == number.start or cue.start == number.end or (len(between) < 5 and between[-2:] == ["with", "the"])
        )
        plain = number.kind == "number" and number.counts and not number.upper and not number.whole
        plain = plain and cue.kind != "runner_up" and number.unit != "time"
        if beside and plain and number.value > 1 and not clause.links.in_header[number.start]:
            return number
    return None
