"""Conditions that cue words build on columns: "fell", "more than", "won"."""

from collections.abc import Iterator

from factcheck.linking.measure import Measure
from factcheck.proposer.clause import Clause
from factcheck.readings import derived
from factcheck.readings.conditions import Condition, Versus, signed
from factcheck.readings.node import Anchor

_SIGNS = {"more": (">",), "rise": (">",), "less": ("<",), "fall": ("<",), "same": ("=", ">=")}
_OUTCOMES = {"win": "><", "lose": "<>", "draw": "="}


def cued_pieces(clause: Clause) -> Iterator[Condition]:
    for pieces in (_changes, _columns_compared, _outcomes):
        yield from pieces(clause)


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
