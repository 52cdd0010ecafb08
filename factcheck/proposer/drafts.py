"""Drafts: the best ways to give each span of a clause one job, as a condition or as the number claimed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from factcheck.language.cues import SUPERLATIVES, words_of
from factcheck.language.literals import Literal
from factcheck.proposer.clause import Clause
from factcheck.proposer.named_numbers import aside
from factcheck.readings.conditions import AnyOf, Condition, Not, Top, TopAmong

_BEAM = 10
_MARGIN = 3.2  # drafts this far behind the best of their kind are dropped
_TARGETS = 4
_CROWDING = 0.12  # each further draft with the same target counts for this much less, to leave room for others

_Choice = tuple[float, tuple[Condition, ...]]


@dataclass(frozen=True, slots=True)
class Draft:
    score: float
    conditions: tuple[Condition, ...]  # in the statement's order; a list of values of one column is an AnyOf
    target: Literal | None  # a number held back for a claim to test
    negated: bool = False  # a negation is spent on one of its conditions

    def splits(self) -> Iterator[tuple[Sequence[Condition], Sequence[Condition]]]:
        """Ways to part the conditions in two, in both orders: one against the rest, or at a point."""
        conditions, size = self.conditions, len(self.conditions)
        for at in range(size if size > 1 else 0):
            one, rest = conditions[at : at + 1], conditions[:at] + conditions[at + 1 :]
            yield one, rest
            if size > 2:
                yield rest, one
        for at in range(2, size - 1):
            yield conditions[:at], conditions[at:]
            yield conditions[at:], conditions[:at]

    @property
    def lists(self) -> list[AnyOf]:
        return [condition for condition in self.conditions if isinstance(condition, AnyOf)]


def drafts(clause: Clause, pieces: Sequence[Condition], carried: Sequence[Condition]) -> Iterator[Draft]:
    """`carried` are conditions from other clauses, which this one may share: "Kenya won 3 golds and 2 silvers"."""
    for bonus, target in [(0.0, None), *_targets(clause)]:
        free = [p for p in pieces if not target or p.anchor.end <= target.start or target.end <= p.anchor.start]
        choices = _with_carried(_best_choices(free, _BEAM if not target else _BEAM // 2 + 1), carried)
        for order, (score, chosen) in enumerate(choices):
            if score >= choices[0][0] - _MARGIN:
                draft = Draft(score + bonus - _CROWDING * order, _listed(chosen), target)
                for variant in (draft, *_narrowed(clause, draft)):
                    yield variant
                    yield from _negations(clause, variant)


def keep_ranges_whole(pieces: Sequence[Condition]) -> None:
    """Lift each range's pieces until the best is worth as much as its two ends are on their own."""
    ranges = defaultdict(list)
    for piece in pieces:
        if piece.form.endswith(("between", "range")):
            ranges[piece.anchor[:2]].append(piece)
    for (start, end), own in ranges.items():
        inside = [piece for piece in pieces if start <= piece.anchor.start and piece.anchor.end <= end]
        lift = min(_best_choices(inside, 1)[0][0] - max(piece.anchor.score for piece in own), _MARGIN)
        for piece in own:
            piece.anchor = piece.anchor._replace(score=piece.anchor.score + lift)


def _targets(clause: Clause) -> list[tuple[float, Literal]]:
    links, found = clause.links, []
    for literal in links.literals:
        if not clause.holds(literal.start) or literal.kind == "clock":
            continue
        if literal.whole and literal.value == 1 and clause.cues.any(*SUPERLATIVES):
            score = 1.5  # "one of the five largest" counts nothing
        else:
            score = 2.7 + 2.0 * bool(literal.whole or literal.upper) + 0.5 * (literal.end - literal.start > 1)
        score -= 1.8 * (literal.kind == "year") + aside(clause, literal)
        score -= 1.5 * (literal.kind == "ordinal" and not clause.cues.any("rank", *SUPERLATIVES))
        score += 0.7 * (literal.counts and (literal.unit in words_of("occasions") or literal.start == clause.start))
        found += [(score, literal)] * (score > 0)
    return sorted(found, key=lambda pair: -pair[0])[:_TARGETS]


def _best_choices(pieces: Sequence[Condition], beam: int) -> list[_Choice]:
    """The best sets of pieces that do not overlap."""
    ending = defaultdict(list)
    for piece in pieces:
        ending[piece.anchor.end].append(piece)
    beams: dict[int, list[_Choice]] = {0: [(0.0, ())]}
    for end in sorted(ending):
        choices = list(beams[max(beams)])
        for piece in ending[end]:
            before = beams[max(at for at in beams if at <= piece.anchor.start)]
            choices += [
                (score + piece.anchor.score + _fit(chosen, piece), (*chosen, piece)) for score, chosen in before
            ]
        beams[end] = sorted(choices, key=lambda choice: -round(choice[0], 4))[:beam]
    return beams[max(beams)]


def _fit(chosen: Sequence[Condition], piece: Condition) -> float:
    """Two names in a row are likelier from one column than from two, and two long shots are seldom both meant."""
    if chosen and chosen[-1].columns == piece.columns and chosen[-1].names and piece.names:
        apart = piece.anchor.start - chosen[-1].anchor.end > 2
        return -0.4 - 0.6 * apart if piece.measure and piece.measure.adds_up else 0.3 * (piece.anchor.score > 2)
    return -0.5 * (piece.anchor.score < 0.3 and any(other.anchor.score < 0.3 for other in chosen))


def _with_carried(choices: list[_Choice], carried: Sequence[Condition]) -> list[_Choice]:
    for piece in carried:
        gain = 0.4 if piece.names else -0.3
        choices += [
            (score + gain, tuple(sorted((*chosen, piece), key=lambda condition: condition.anchor.start)))
            for score, chosen in choices
            if all(other.columns != piece.columns or other in carried for other in chosen)
        ]
        choices = sorted(choices, key=lambda choice: -round(choice[0], 4))[:_BEAM]
    return choices


def _listed(chosen: Sequence[Condition]) -> tuple[Condition, ...]:
    """Names in one column that no row has together are alternatives."""
    groups: list[list[Condition]] = []
    for piece in chosen:
        for group in groups:
            first = group[0]
            same = (first.columns, first.measure) == (piece.columns, piece.measure)
            if same and first.names and piece.names and not any(piece.rows & other.rows for other in group):
                group.append(piece)
                break
        else:
            groups.append([piece])
    return tuple(AnyOf(group) if len(group) > 1 else group[0] for group in groups)


def _narrowed(clause: Clause, draft: Draft) -> Iterator[Draft]:
    """ "A was in the top three in 2019": the top is taken within the other conditions, or all but one of them."""
    top = next((condition for condition in draft.conditions if isinstance(condition, Top)), None)
    others = [condition for condition in draft.conditions if condition is not top]
    if not top or len(others) > 3:
        return
    groups = [c for c in others if c.rows.bit_count() > top.count and (c.measure is None or not c.measure.adds_up)]
    scopes = [groups] * bool(draft.target or len(groups) < len(others))
    scopes += [[group for group in groups if group is not subject] for subject in groups]
    for scope in filter(None, scopes):
        if len(rows := clause.rows(scope)) > top.count:
            rest = (TopAmong(top, rows) if c is top else c for c in draft.conditions if c not in scope)
            yield Draft(draft.score - 0.1, tuple(rest), draft.target)


def _negations(clause: Clause, draft: Draft) -> Iterator[Draft]:
    """The draft with the first condition after a negation turned round, or the last."""
    for cue in clause.cues.of("negation", "except")[:2]:
        after = [c for c in draft.conditions if c.anchor.start >= cue.end]
        for doubt, negated in {
            id(c): (doubt, c) for doubt, c in zip((1.0, 0.2), after[-1:] + after[:1], strict=False)
        }.values():
            conditions = tuple(Not(c, clause.sheet.everything) if c is negated else c for c in draft.conditions)
            yield Draft(draft.score - doubt + 0.5, conditions, draft.target, negated=True)
