"""Conditions on a column that is named with no number: "survived", "has a cabin", "mostly solar"."""

from collections.abc import Iterator

from factcheck.proposer.clause import Clause
from factcheck.readings.conditions import Condition, Filled, Within, signed
from factcheck.readings.node import Anchor, level
from factcheck.readings.stated import beyond


def column_pieces(clause: Clause) -> Iterator[Condition]:
    for pieces in (_flags, _named_alone, _majorities):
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
