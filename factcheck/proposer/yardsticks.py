"""Conditions in which a name is a yardstick and not a filter: "more than Kenya", "the same coach as Leeds"."""

from collections.abc import Iterator, Sequence

from factcheck.language.cues import Cue
from factcheck.proposer.clause import Clause
from factcheck.proposer.degrees import measures_for, ways
from factcheck.readings.conditions import Alike, Beside, Condition, Is, Relative
from factcheck.readings.node import Anchor

_DEGREES = ("more", "less", "better", "worse", "later", "earlier")


def yardstick_pieces(clause: Clause, named: Sequence[Condition]) -> Iterator[Condition]:
    names = sorted((piece for piece in named if piece.names and piece.rows), key=lambda piece: -piece.anchor.score)

    def name_after(end: int, reach: int) -> Condition | None:
        return next((name for name in names if 0 <= name.anchor.start - end <= reach), None)

    degree = next(iter(clause.cues.of(*_DEGREES, "comparative")), None)
    for joint in clause.cues.of("than", *_DEGREES) if degree else ():
        cue = degree if degree and joint.kind == "than" else joint
        if other := name_after(joint.end, 1 if joint is degree else 4):
            yield from _against_rows(clause, cue, other)
        elif _is_the_mean(clause, joint.end):
            yield from _against_the_mean(clause, cue, joint)
    joints = [at for at in range(clause.start, clause.end) if clause.links.tokens[at].word == "as"]
    if joints and "same" in clause.cues and (other := name_after(joints[-1] + 1, 4)):
        for column in clause.likely_columns(other.columns)[:1]:
            yield Alike(clause.sheet, column, other, _in_place_of(other, 0.3))


def _in_place_of(other: Condition, score: float, *traits: str) -> Anchor:
    start, end, own, _ = other.anchor
    return Anchor(start, end, own - (0.5 if isinstance(other, Is) else 1.5) + score, traits)


def _against_rows(clause: Clause, cue: Cue, other: Condition) -> Iterator[Condition]:
    for score, measure in measures_for(clause, cue, 2):
        if measure.known & other.rows and measure is not other.measure:
            anchor = _in_place_of(other, 0.6 * score, cue.kind)
            yield from (Relative(measure, "<>"[up], other, clause.sheet.body, anchor) for up in ways(cue, measure))
    if cue.kind in ("later", "earlier"):
        yield Beside(clause.sheet, other, cue.kind == "later", _in_place_of(other, ("adjacent" in clause.cues) - 0.6))


def _is_the_mean(clause: Clause, at: int) -> bool:
    """ "Above the average", but not "more on average"."""
    named = any("mean" in clause.cues.at(position) for position in range(at, at + 3))
    return named and clause.links.tokens[at].word != "on"


def _against_the_mean(clause: Clause, cue: Cue, joint: Cue) -> Iterator[Condition]:
    for score, measure in measures_for(clause, cue, 3):
        if measure.adds_up and not measure.is_flag:
            anchor = Anchor(joint.start, joint.end, 0.8 + score)
            yield from (Relative(measure, "<>"[up], None, clause.sheet.body, anchor) for up in ways(cue, measure))
