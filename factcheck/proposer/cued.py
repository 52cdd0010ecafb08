"""Conditions that cue words build on columns: "has a cabin", "fell", "won", "the top five"."""

from collections.abc import Iterator

from factcheck.language.cues import SUPERLATIVES, Cue
from factcheck.language.literals import Literal
from factcheck.linking.measure import Measure
from factcheck.proposer.clause import Clause
from factcheck.proposer.degrees import measures_for, ways
from factcheck.readings import derived
from factcheck.readings.conditions import Condition, Filled, Top, Versus, signed
from factcheck.readings.node import Anchor, level

_SIGNS = {"more": (">",), "rise": (">",), "less": ("<",), "fall": ("<",), "same": ("=", ">=")}
_OUTCOMES = {"win": "><", "lose": "<>", "draw": "="}


def cued_pieces(clause: Clause) -> Iterator[Condition]:
    for pieces in (_flags, _changes, _columns_compared, _outcomes, _tops):
        yield from pieces(clause)


def _flags(clause: Clause) -> Iterator[Condition]:
    """A column named on its own: "has a cabin", "won no gold", "a website"."""
    strongest = clause.links.headers.strength.max(1)
    for relevance, measure in clause.measures[:8]:
        column = measure.columns[0]
        at, strength = clause.named_at[column], clause.named[column]
        if strength < 0.35 or strength < strongest[at] - 0.15 or measure.part != "whole" or not clause.holds(at):
            continue
        traits = (f"flag {measure.is_flag}", f"near {level(strength)}")
        if measure.is_flag:
            yield signed(measure, ">", Anchor(at, at + 1, -0.5 + 0.6 * relevance, traits))
        elif measure.adds_up and strength > 0.6 and (measure.extent.low == 0 or "some" in clause.words):
            yield signed(measure, ">", Anchor(at, at + 1, -1 + 0.8 * ("negation" in clause.cues), traits))
        elif measure.extent.low < 0:
            for cue in clause.cues.of("rise", "fall")[:1]:
                yield signed(measure, "<>"[cue.kind == "rise"], Anchor(cue.start, cue.end, -0.1, traits))
    for cue in clause.cues.of("positive", "negative")[:1]:
        for score, measure in clause.amounts[:2]:
            yield signed(measure, "<>"[cue.kind == "positive"], Anchor(cue.start, cue.end, 0.5 + score))
    for index, column_ in enumerate(clause.sheet.columns):
        at = clause.named_at[index]
        if clause.named[index] > 0.7 and column_.kind == "text" and clause.holds(at) and column_.blank.any():
            yield Filled(clause.sheet, index, Anchor(at, at + 1, -1 + 0.7 * ("negation" in clause.cues)))


def _changes(clause: Clause) -> Iterator[Condition]:
    for cue in clause.cues.of("rise", "fall")[:1]:
        for _, measure in clause.worked_out:
            if measure.part == cue.kind:
                yield signed(measure, ">", Anchor(cue.start, cue.end, -0.1))


def _columns_compared(clause: Clause) -> Iterator[Condition]:
    cues = clause.cues.of("more", "less", "better", "worse", "comparative", "rise", "fall", "same")
    for cue in cues[:1]:
        signs = _SIGNS.get(cue.kind, (">", "<"))
        for score, a, b in clause.pairs[:3]:
            for sign in signs:
                anchor = Anchor(
                    cue.start, cue.end, -0.5 + score + 0.4 * (cue.kind in ("rise", "fall") or "than" in clause.cues)
                )
                yield Versus(a, sign, b, derived.gap(clause.sheet, a, b), anchor)


def _outcomes(clause: Clause) -> Iterator[Condition]:
    """A win as one side's score being the greater. Which side is meant is left to the model."""
    links = clause.links
    for cue in clause.cues.of(*_OUTCOMES)[:2]:
        if links.names_column[cue.start] or any(m.start <= cue.start < m.end for m in links.mentions):
            continue
        for a, b in _scores(clause)[:2]:
            for order, sign in enumerate(_OUTCOMES[cue.kind]):
                anchor = Anchor(cue.start, cue.end, -0.1 - 0.3 * order, (cue.kind, f"{cue.kind} {sign}"))
                yield Versus(a, sign, b, derived.gap(clause.sheet, a, b), anchor)


def _scores(clause: Clause) -> list[tuple[Measure, Measure]]:
    """The two sides of a score, in two columns or in one cell."""
    parts = {(measure.columns, measure.part): measure for _, measure in clause.measures}
    in_cells = [(parts[columns, "first"], parts[columns, "second"]) for columns, part in parts if part == "margin"]
    words = clause.sheet.headers.words
    sides = [m for m in clause.sheet.measures if m.part in ("whole", "bracketed") and "score" in words[m.columns[0]]]
    return [(sides[0], sides[1]), *in_cells] if len(sides) == 2 else in_cells


def _tops(clause: Clause) -> Iterator[Condition]:
    cues, sheet = clause.cues.of(*SUPERLATIVES), clause.sheet
    # A lone superlative is usually the claim itself, and not a way to pick rows.
    several = len({cue.start for cue in cues if not clause.links.names_column[cue.start]}) > 1
    uncounted = -0.1 if several or clause.cues.any("than", "adjacent", "difference") else -1.0
    for cue in cues[:4]:
        count, start, end, base = 1, cue.start, cue.end, uncounted
        if number := _how_many(clause, cue):
            count, start, end = int(number.value), min(start, number.start), max(end, number.end)
            base = 4.2 if number.start == cue.end else 2.8
        options = [(score, measure, ways(cue, measure)) for score, measure in measures_for(clause, cue, 2)]
        if cue.kind in ("best", "worst"):
            options.append((-0.3, sheet.order, [cue.kind == "worst"]))
        for order, (score, measure, directions) in enumerate(options):
            anchor = Anchor(start, end, base + 0.6 * score, (cue.kind, f"choice {order}"))
            yield from (Top(measure, highest, count, sheet.body, anchor) for highest in directions)


def _how_many(clause: Clause, cue: Cue) -> Literal | None:
    """The five of "the top five" or "the five largest"."""
    for number in clause.links.literals:
        beside = number.start == cue.end or number.end == cue.start
        plain = number.kind == "number" and number.counts and not number.upper and not number.whole
        if beside and plain and 1 < number.value < clause.sheet.size and not clause.links.in_header[number.start]:
            return number
    return None
