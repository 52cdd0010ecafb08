"""The readings of a statement, as a whole and clause by clause, within a fixed budget."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from factcheck.linking.link import Links
from factcheck.proposer.clause import COMPARATIVES, SUPERLATIVES, Clause
from factcheck.proposer.comparisons import comparisons, differences
from factcheck.proposer.drafts import Draft, drafts
from factcheck.proposer.lookups import Proposals, lookups
from factcheck.proposer.nested import nested_pieces
from factcheck.proposer.orders import rankings, trends
from factcheck.proposer.pieces import named_pieces
from factcheck.proposer.totals import totals
from factcheck.readings.claims import Claim, Negated
from factcheck.readings.conditions import Condition, Top

WHOLE_BUDGET = 64
CLAUSE_BUDGET = 18
_MARGIN = 5.5  # readings this far behind the best are dropped
_DRAFTS = 18
_CROWDING = 0.1  # each further reading with the same operator counts for this much less
_OPERATOR_CUES = (*SUPERLATIVES, *COMPARATIVES, "only", "all", "negation", "sum", "mean", "rank")


@dataclass(frozen=True, slots=True)
class Reading:
    claim: Claim
    holds: bool
    score: float  # the proposer's rough one: 0 for the clause's best, and less for the others


@dataclass(frozen=True)
class Proposal:
    clauses: list[tuple[Clause, list[Reading]]]  # the first is the whole statement
    parses: list[tuple[int, ...]]  # each way to cover the statement with clauses, by index


def propose(links: Links) -> Proposal:
    size = len(links.tokens)
    whole = Clause(links, 0, size)
    if links.too_long:
        return Proposal([(whole, [])], [(0,)])
    pieces = _pieces(whole)
    clauses = {(0, size): (whole, _readings(whole, pieces, (), WHOLE_BUDGET))}
    parses: list[tuple[int, ...]] = [(0,)]
    joints = _joints(links, pieces)
    for cuts in [*([joint] for joint in joints), *[joints] * (len(joints) > 1)]:
        spans = list(pairwise([0, *cuts, size]))
        for span in spans:
            if span not in clauses:
                clause = Clause(links, *span)
                clauses[span] = clause, _readings(clause, _pieces(clause), _carried(clause, pieces), CLAUSE_BUDGET)
        if all(clauses[span][1] for span in spans):
            parses.append(tuple(list(clauses).index(span) for span in spans))
    return Proposal(list(clauses.values()), parses)


def _pieces(clause: Clause) -> list[Condition]:
    named = named_pieces(clause)
    return named + nested_pieces(clause, named)


def _readings(clause: Clause, pieces: Sequence[Condition], carried: Sequence[Condition], budget: int) -> list[Reading]:
    best_drafts = sorted(drafts(clause, pieces, carried), key=lambda draft: -round(draft.score, 4))
    scored: list[tuple[float, Claim]] = []
    for draft in best_drafts[: _DRAFTS if clause.is_whole else _DRAFTS // 2]:
        unspent = "negation" in clause.cues and not draft.negated
        for score, claim in _claims(clause, draft):
            scored.append((draft.score + score - 0.6 * unspent, claim))
            if unspent:
                scored.append((draft.score + score + 0.4, Negated(claim)))
    scored = _spread_out(scored, 4 * budget)
    readings: list[Reading] = []
    top = None
    for score, claim in scored:
        if len(readings) == budget or (top is not None and score < top - _MARGIN):
            break
        if (holds := claim.holds()) is not None:
            top = score if top is None else top
            readings.append(Reading(claim, bool(holds), score - top))
    return readings


def _spread_out(scored: list[tuple[float, Claim]], count: int) -> list[tuple[float, Claim]]:
    seen: Counter[str] = Counter()
    spread = []
    for score, claim in sorted(scored, key=lambda pair: -round(pair[0], 4))[:count]:
        form = claim.form
        spread.append((score - _CROWDING * seen[form], claim))
        seen[form] += 1
    return sorted(spread, key=lambda pair: -round(pair[0], 4))


def _claims(clause: Clause, draft: Draft) -> Proposals:
    target = draft.target
    if target:
        return chain(totals(clause, draft, target), differences(clause, draft, target), rankings(clause, draft, target))
    return chain(
        lookups(clause, draft), comparisons(clause, draft), rankings(clause, draft, None), trends(clause, draft)
    )


def _carried(clause: Clause, pieces: Sequence[Condition]) -> list[Condition]:
    """The names and periods in the rest of the statement, the best for each span."""
    taken: list[Condition] = []
    for piece in sorted(pieces, key=lambda piece: -round(piece.anchor.score, 4)):
        start, end = piece.anchor[:2]
        is_subject = isinstance(piece, Top) and start < clause.start
        if any(start < other.anchor.end and other.anchor.start < end for other in taken):
            continue
        if not clause.holds(start) and (piece.anchor.score > 1.2 or is_subject):
            taken.append(piece)
    shared = (p for p in taken if not p.measure or p.measure.is_time or isinstance(p, Top) or p.anchor.start < 5)
    return [piece for piece in shared if not piece.parts][:3]


def _joints(links: Links, pieces: Sequence[Condition]) -> list[int]:
    """The two likeliest places for a new clause to start."""
    return sorted(at for _, at in sorted(_possible_joints(links, pieces), key=lambda pair: -pair[0])[:2])


def _possible_joints(links: Links, pieces: Sequence[Condition]) -> Iterator[tuple[float, int]]:
    tokens, cues = links.tokens, links.cues
    unbroken = [piece.anchor[:2] for piece in pieces if piece.anchor.score > 2]
    unbroken += [(literal.start, literal.end) for literal in links.literals if literal.upper]
    operators = [cue.start for cue in cues.of(*_OPERATOR_CUES)]
    content = [*(piece.anchor.start for piece in pieces if piece.anchor.score > 1), *(n.start for n in links.literals)]
    numbers = [literal.start for literal in links.literals if literal.kind != "year"]
    for at in range(2, len(tokens) - 2):
        strong = "joins" in cues.at(at)
        weak = "weak_joins" in cues.at(at) or (tokens[at].word in (",", ":") and "joins" not in cues.at(at + 1))
        if not (strong or weak) or any(start < at < end for start, end in unbroken):
            continue
        if not min(content + operators, default=at) < at < max(content + operators, default=at):
            continue
        left = {p.columns for p in pieces if p.names and p.anchor.score > 1.5 and at - 1 <= p.anchor.end <= at}
        is_list = any(p.columns in left and p.anchor.start - at in (1, 2) and not p.measure for p in pieces)
        has_operator = min(operators, default=at) < at, max(operators, default=at) > at
        has_number = min(numbers, default=at) < at, max(numbers, default=at) > at
        if strong and not (is_list and not any(has_operator) and not has_number[0]):
            yield (
                2 + (tokens[at].word != "and") + (tokens[at - 1].word == ",") - 1.8 * is_list + 0.3 * sum(has_operator),
                at,
            )
        elif weak and not is_list and has_operator[0] and has_number[1]:
            yield 1 - 0.3 * (tokens[at].word == "at"), at
