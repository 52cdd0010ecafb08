"""Conditions that cue words build on columns: "has a cabin", "fell", "won", "the top five"."""

from collections.abc import Iterator

from factcheck.language.cues import SUPERLATIVES, Cue
from factcheck.language.literals import Literal
from factcheck.linking.measure import Measure
from factcheck.proposer.clause import Clause
from factcheck.proposer.degrees import is_majority, measures_for, ways
from factcheck.readings import derived
from factcheck.readings.conditions import Condition, Filled, Top, Versus, Within, signed
from factcheck.readings.node import Anchor, level
from factcheck.readings.stated import beyond

_SIGNS = {"more": (">",), "rise": (">",), "less": ("<",), "fall": ("<",), "same": ("=", ">=")}
_OUTCOMES = {"win": "><", "lose": "<>", "draw": "="}


def cued_pieces(clause: Clause) -> Iterator[Condition]:
    for pieces in (_flags, _named_alone, _majorities, _changes, _columns_compared, _outcomes, _tops):
        yield from pieces(clause)


def _flags(clause: Clause) -> Iterator[Condition]:
    """A yes-or-no column, which a word may name by either answer: "survived", "perished"."""
    links = clause.links
    strongest = links.headers.strength.max(1)
    for relevance, measure in [pair for pair in clause.measures if pair[1].is_flag and pair[1].part == "whole"][:3]:
        at, strength = clause.named_at[measure.columns[0]], clause.named[measure.columns[0]]
        if strength > 0.1 and strength > strongest[at] - 0.25 and clause.holds(at):
            is_spelt = links.headers.spelling[at, measure.columns[0]] > 0.7
            traits, score = ("flag True", f"near {level(strength)} {is_spelt}"), -0.75 + 0.7 * relevance
            yield signed(measure, ">", Anchor(at, at + 1, score, traits))
            if not is_spelt:
                yield signed(measure, "=", Anchor(at, at + 1, score - 0.4, traits))


def _majorities(clause: Clause) -> Iterator[Condition]:
    """ "Most of its power is solar", of a column of shares."""
    for cue in clause.cues.of("majority", "minority")[:1]:
        if clause.links.tokens[cue.start - 1].word == "the" and "most" in clause.cues.at(cue.start):
            return
        for score, measure in clause.amounts[:2]:
            top = measure.extent.high
            if (measure.kind == "percent" or (top <= 1 and not measure.is_flag)) and measure.extent.low >= 0:
                half, sign = 50 if top > 1 else 0.5, "<>"[cue.kind == "majority"]
                phrase = f"{'above' if sign == '>' else 'below'} {half:g}"
                anchor = Anchor(cue.start, cue.end, score - 0.6)
                yield Within(measure, beyond(sign, half, half), f"half {sign}", phrase, anchor)


def _named_alone(clause: Clause) -> Iterator[Condition]:
    """Any other column named on its own: "has a cabin", "won no gold", "a website"."""
    strongest = clause.links.headers.strength.max(1)
    for measure in (measure for _, measure in clause.measures[:8] if not measure.is_flag):
        column = measure.columns[0]
        at, strength = clause.named_at[column], clause.named[column]
        if strength < 0.35 or strength < strongest[at] - 0.15 or measure.part != "whole" or not clause.holds(at):
            continue
        traits = ("flag False", f"near {level(strength)}")
        if measure.adds_up and strength > 0.6 and (measure.extent.low == 0 or "some" in clause.words):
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
    cues = clause.cues.of("more", "less", "better", "worse", "comparative", "rise", "fall", "same", "minority")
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
