"""Conditions that cue words build on columns and on other conditions: "the highest", "more than Kenya"."""

import math
from collections.abc import Iterator, Sequence

from factcheck.language.cues import Cue
from factcheck.linking.measure import Measure
from factcheck.proposer.clause import SUPERLATIVES, Clause, Scored, best
from factcheck.proposer.pieces import level
from factcheck.readings import derived
from factcheck.readings.conditions import Alike, Beside, Condition, Filled, Is, Relative, Top, Versus, signed
from factcheck.readings.node import Anchor

_SIGNS = {"more": (">",), "rise": (">",), "less": ("<",), "fall": ("<",), "same": ("=", ">=")}
_OUTCOMES = {"win": ">", "lose": "<", "draw": "="}


def nested_pieces(clause: Clause, named: Sequence[Condition]) -> list[Condition]:
    pieces = [
        *_flags(clause),
        *_changes(clause),
        *_columns_compared(clause),
        *_outcomes(clause),
        *_tops(clause),
        *_relatives(clause, named),
    ]
    return list({(p.anchor[:2], p.form, p.columns, p.measure, p.rows): p for p in reversed(pieces)}.values())[::-1]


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
            for cue in clause.cues.of("positive", "negative", "rise", "fall")[:1]:
                sign = ">" if cue.kind in ("positive", "rise") else "<"
                yield signed(measure, sign, Anchor(cue.start, cue.end, -0.1, traits))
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
    """ "Won" as the first number of a score being the greater."""
    cues = clause.cues.of(*_OUTCOMES)
    measures = {(measure.columns, measure.part): measure for _, measure in clause.measures} if cues else {}
    scores = [columns for columns, part in measures if part == "margin"]
    for cue in cues[:2]:
        if not clause.links.names_column[cue.start] and not any(
            m.start <= cue.start < m.end for m in clause.links.mentions
        ):
            for columns in scores[:2]:
                a, b = measures[columns, "first"], measures[columns, "second"]
                anchor = Anchor(cue.start, cue.end, -0.1, (cue.kind,))
                yield Versus(a, _OUTCOMES[cue.kind], b, derived.gap(clause.sheet, a, b), anchor)


def measures_for(clause: Clause, cue: Cue, count: int) -> Scored:
    """The measures that a superlative or comparative is likeliest to be about."""
    if cue.kind in ("first", "last", "later", "earlier"):
        return clause.times[:count]
    nearness = clause.nearness(cue.start, cue.end)
    options = [*clause.amounts, *((score - 1.5, m) for score, m in clause.times[:1] if m.columns)]
    return best([(score + 1.5 * max(nearness[c] for c in m.columns), m) for score, m in options], count, 3)


def ways(cue: Cue, measure: Measure) -> Sequence[bool]:
    """Whether the cue points up or down the measure; both when that is in doubt."""
    if cue.kind in ("first", "last", "later", "earlier"):
        return [cue.kind in ("last", "later")]
    if cue.kind in ("most", "least", "more", "less") and measure.kind != "rank":
        return [cue.kind in ("most", "more")]
    return [True, False]


def _tops(clause: Clause) -> Iterator[Condition]:
    cues, literals = clause.cues.of(*SUPERLATIVES), clause.links.literals
    several = len({cue.start for cue in cues if not clause.links.names_column[cue.start]}) > 1 or clause.cues.any(
        "than", "adjacent", "difference"
    )
    for cue in cues[:4]:
        beside = (n for n in literals if (n.start == cue.end or n.end == cue.start) and not n.upper and not n.whole)
        counted = next(
            (
                n
                for n in beside
                if n.kind == "number"
                and 1 < n.value < clause.sheet.size
                and n.counts
                and not clause.links.in_header[n.start]
            ),
            None,
        )
        count = int(counted.value) if counted else 1
        start, end = (min(cue.start, counted.start), max(cue.end, counted.end)) if counted else cue[1:]
        base = 4.2 if counted and counted.start == cue.end else 2.8 if counted else -0.1 if several else -1.0
        options = measures_for(clause, cue, 2)
        if cue.kind in ("best", "worst"):
            options = [*options, (-0.3, clause.sheet.order)]
        for order, (score, measure) in enumerate(options):
            for highest in (
                [cue.kind == "worst"]
                if measure.kind == "order" and cue.kind in ("best", "worst")
                else ways(cue, measure)
            ):
                anchor = Anchor(start, end, base + 0.6 * score, (cue.kind, f"choice {order}"))
                yield Top(measure, highest, count, clause.sheet.body, anchor)


def _relatives(clause: Clause, named: Sequence[Condition]) -> Iterator[Condition]:
    """A name after "than", "before" or "same ... as" is a yardstick, and not a filter."""
    sheet, tokens = clause.sheet, clause.links.tokens
    names = sorted((piece for piece in named if piece.names and piece.rows), key=lambda piece: -piece.anchor.score)
    degree = next(iter(clause.cues.of("more", "less", "better", "worse", "comparative", "later", "earlier")), None)
    joints = [Cue("same", at, at + 1) for at in range(clause.start, clause.end) if tokens[at].word == "as"]
    for joint in clause.cues.of("than", "later", "earlier", "more", "less", "better", "worse") + joints[-1:]:
        other = next((p for p in names if 0 <= p.anchor.start - joint.end <= (1 if joint is degree else 4)), None)
        cue = degree if joint.kind == "than" else joint
        if (
            cue
            and not other
            and tokens[joint.end : joint.end + 1]
            and tokens[joint.end].word != "on"
            and any("mean" in clause.cues.at(at) for at in range(joint.end, joint.end + 3))
        ):
            for score, measure in measures_for(clause, cue, 2) if joint.kind != "same" else ():
                for above in ways(cue, measure) if measure.adds_up and not measure.is_flag else ():
                    anchor = Anchor(joint.start, joint.end, 0.8 + score)
                    yield Relative(measure, "<>"[above], None, sheet.body, anchor)
        if not other or not cue:
            continue
        base, span = other.anchor.score - (0.5 if isinstance(other, Is) else 1.5), other.anchor[:2]
        if joint.kind == "same":
            if "same" in clause.cues:
                for column in likely_columns(clause, other.columns)[:1]:
                    yield Alike(sheet, column, other, Anchor(*span, base + 0.3))
            continue
        for score, measure in measures_for(clause, cue, 2):
            if not math.isnan(measure.aggregate("max", other.rows)) and measure is not other.measure:
                for above in ways(cue, measure):
                    anchor = Anchor(*span, base + 0.6 * score, (cue.kind,))
                    yield Relative(measure, "<>"[above], other, sheet.body, anchor)
        if cue.kind in ("later", "earlier"):
            anchor = Anchor(*span, base - 0.6 + ("adjacent" in clause.cues))
            yield Beside(sheet, other, cue.kind == "later", anchor)


def likely_columns(clause: Clause, besides: Sequence[int] = ()) -> list[int]:
    columns = (index for index in range(len(clause.relevance)) if index not in besides)
    return sorted(columns, key=lambda index: (-round(clause.relevance[index], 4), clause.sheet.columns[index].name))
