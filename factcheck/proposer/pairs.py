"""The pairs of columns that a clause may set against each other, as subject and baseline."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING

from factcheck.language.cues import COMPARATIVES
from factcheck.linking.measure import Measure

if TYPE_CHECKING:
    from factcheck.proposer.clause import Clause

Pair = tuple[float, Measure, Measure]


def column_pairs(clause: "Clause") -> list[Pair]:
    """The best scores 0 or less."""
    named = sorted(_named(clause), key=lambda pair: (-round(pair[0], 4), pair[1].name, pair[2].name))
    found = [(score - max(named[0][0], 2.6), a, b) for score, a, b in named[:3]]
    found += _dated(clause, bool(found))
    return found + [pair for pair in _peers(clause, bool(found)) if all({a, b} != set(pair[1:]) for _, a, b in found)]


def _named(clause: "Clause") -> Iterator[Pair]:
    """Two columns named by different words."""
    words, dated = clause.sheet.headers.words, clause.sheet.dated_headers
    named = [(s, m) for s, m in clause.measures[:8] if m.adds_up and clause.named[m.columns[0]] > 0.18]
    for (score_a, a), (score_b, b) in combinations(named, 2):
        apart = clause.strength[:, a.columns[0]] - clause.strength[:, b.columns[0]]  # the words that tell them apart
        at_a, at_b = int(apart.argmax()), int(apart.argmin())
        distinct = float(min(apart[at_a], -apart[at_b]))
        if distinct > 0.1 and a.part == b.part:
            alike = not set(words[a.columns[0]]).isdisjoint(words[b.columns[0]]) or b in dated
            score = (score_a + score_b) / 3 + 1.2 * distinct + 0.7 * alike - 0.7 * (_unlikeness(clause, a, b) > 1.6)
            swap = (at_a > at_b) != clause.is_baseline(min(at_a, at_b))
            if a in dated and b in dated and clause.tells_of_change:
                swap = dated[a][1] < dated[b][1]
            yield (score, b, a) if swap else (score, a, b)


def _dated(clause: "Clause", named: bool) -> Iterator[Pair]:
    """A change in a table whose years run across: since the first, or the one before, or over them all."""
    family = clause.sheet.siblings(dated) if (dated := clause.dated) else []
    changes = clause.cues.any("rise", "fall", "change", "adjacent")
    if len(family) < 2 or not (changes or "than" in clause.cues):
        return
    assert dated
    at = family.index(dated)
    than = next((cue.start for cue in clause.cues.of("than")), clause.end)
    if not any(clause.links.in_header[clause.start : clause.end]) and clause.named[dated.columns[0]] < 0.9:
        if changes:
            yield -0.3 - named, family[-1], family[0]
    elif at < len(family) - 1 and ("sinc" in clause.words or (not named and any(clause.links.in_header[than:]))):
        yield -0.3 - named, family[-1], dated
    elif at and changes:
        yield -0.5 - named, dated, family[at - 1]


def _peers(clause: "Clause", named: bool) -> Iterator[Pair]:
    """The likeliest column and the one most like it, either way round: "over budget", "fell" of before and after."""
    if not clause.cues.any(*COMPARATIVES, "rise", "fall", "difference", "minority"):
        return
    amounts = [(score, m) for score, m in clause.measures if m.adds_up and m.part == "whole" and not m.is_flag][:8]
    names = [(m.start, m.column) for m in clause.links.mentions if m.how == "spelt" and m.coverage == 1]
    has_sides = any(a[0] != b[0] and a[1] == b[1] for a, b in combinations(names, 2))
    if len(amounts) < 2 or has_sides:
        return
    (score, top), *others = amounts
    unlikeness, _, peer = min((_unlikeness(clause, top, m) - 0.5 * s, m.name, m) for s, m in others)
    if score > 0.5 and unlikeness < 0.6:
        yield -0.9 - named, top, peer
        yield -1.2 - named, peer, top


def _unlikeness(clause: "Clause", a: Measure, b: Measure) -> float:
    """Near 0 for columns that count the same sort of thing, going by their sizes, kinds and headers."""
    words = clause.sheet.headers.words
    sizes = [max(map(abs, measure.extent)) * measure.scale or 1 for measure in (a, b)]
    differ = (a.kind != b.kind) + (a.unit != b.unit) + (a.integral != b.integral)
    return (
        abs(math.log(sizes[0] / sizes[1])) / 2 + differ + 0.4 * set(words[a.columns[0]]).isdisjoint(words[b.columns[0]])
    )
